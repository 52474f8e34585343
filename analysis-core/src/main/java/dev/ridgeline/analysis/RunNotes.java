package dev.ridgeline.analysis;

import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Gathers the notes of a run's captures, so that one that a thousand ranks share is said once. */
public final class RunNotes {
    private static final int NAMED_CAPTURES = 4;

    private final Map<Note, List<String>> capturesOfNote = new LinkedHashMap<>();
    private int captures;

    public void add(String captureTitle, Collection<Note> notes) {
        captures++;
        new LinkedHashSet<>(notes)
                .forEach(note -> capturesOfNote
                        .computeIfAbsent(note, unseen -> new ArrayList<>())
                        .add(captureTitle));
    }

    public List<Warning> warnings(String run) {
        return capturesOfNote.entrySet().stream()
                .<Warning>map(entry -> new Note(
                        entry.getKey().code(),
                        subject(run, entry.getValue()) + ": " + entry.getKey().message()))
                .toList();
    }

    private String subject(String run, List<String> titles) {
        if (titles.size() == captures) {
            return run;
        }
        String named = String.join(", ", titles.subList(0, Math.min(NAMED_CAPTURES, titles.size())));
        return run + ", "
                + (titles.size() > NAMED_CAPTURES
                        ? named + " and " + (titles.size() - NAMED_CAPTURES) + " more"
                        : named);
    }
}
