package dev.ridgeline.analysis.run;

import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers the notes of a run's captures, so that one that a thousand ranks share is said once. */
public final class MergedWarnings {
    private static final int NAMED_CAPTURES = 4;

    private final Map<Note, List<Message>> capturesOfNote = new LinkedHashMap<>();
    private int captures;

    public void add(Message captureTitle, Collection<Note> notes) {
        captures++;
        new LinkedHashSet<>(notes)
                .forEach(note -> capturesOfNote
                        .computeIfAbsent(note, unseen -> new ArrayList<>())
                        .add(captureTitle));
    }

    public List<Warning> warnings(String run) {
        List<Warning> warnings = new ArrayList<>();
        forEach((note, named) -> warnings.add(new Note(note.kind(), about(run, named, note.text()))));
        return warnings;
    }

    /** Each note with the captures that have it, or with null if all do. */
    void forEach(BiConsumer<Note, @Nullable Message> action) {
        capturesOfNote.forEach((note, titles) ->
                action.accept(note, titles.size() == captures ? null : Message.firstOf(titles, NAMED_CAPTURES)));
    }

    static Message about(String subject, @Nullable Message captures, Message text) {
        return Message.of(
                "common.about", captures == null ? subject : Message.of("common.pair", subject, captures), text);
    }
}
