package dev.ridgeline.analysis;

import dev.ridgeline.model.Note;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** See {@link RunCoverage}. */
public record CoverageSummary(
        String run,
        List<Integer> ranks,
        @Nullable Integer expectedRanks,
        List<String> roles,
        List<String> steps,
        List<Warning> gaps)
        implements RunCoverage {
    private static final Set<String> STOP_STEPS = Set.of("no_device_tasks", "kernels_incomplete");
    private static final Set<String> STOP_BACKWARD = Set.of("no_device_tasks", "no_host_ops", "no_backward");

    static CoverageSummary of(StoredRun run) {
        Map<String, RunNotes> gaps = new LinkedHashMap<>();
        Stream.of("steps", "backward", "fusion").forEach(command -> gaps.put(command, new RunNotes()));
        Set<String> steps = new LinkedHashSet<>();
        Set<String> roles = new TreeSet<>(run.roles());
        Integer expectedRanks = null;
        for (StoredRun.Member member : run.members()) {
            StoredCapture capture = member.open();
            SavedResults saved = SavedResults.of(capture);
            saved.steps().stream()
                    .map(StepSummary::label)
                    .filter(Objects::nonNull)
                    .forEach(steps::add);
            saved.roles().forEach(span -> roles.add(span.role()));
            expectedRanks =
                    expectedRanks != null ? expectedRanks : capture.manifest().worldSize();
            // Only a role that trains has a backward pass.
            boolean forwardOnly = member.role() != null
                    && saved.notes().stream().anyMatch(note -> note.code().equals("no_backward"));
            gaps.forEach(
                    (command, notes) -> notes.add(member.title(), forwardOnly ? List.of() : gapsOf(command, saved)));
        }
        List<Warning> warnings = new ArrayList<>();
        gaps.forEach((command, notes) ->
                notes.warnings(command).forEach(gap -> warnings.add(new Note(command, gap.message()))));
        return new CoverageSummary(
                run.name(), run.ranks(), expectedRanks, List.copyOf(roles), List.copyOf(steps), warnings);
    }

    private static List<Note> gapsOf(String command, SavedResults saved) {
        Set<String> stoppers = command.equals("steps") ? STOP_STEPS : STOP_BACKWARD;
        List<Note> notes = saved.notes().stream()
                .filter(note -> stoppers.contains(note.code()))
                .toList();
        if (!command.equals("fusion")) {
            return notes;
        }
        if (!notes.isEmpty()) {
            return List.of(Note.of(command, "It needs the BP times too."));
        }
        if (saved.steps().stream().allMatch(step -> step.backward().gradientCommNs() == null)) {
            return List.of(Note.of(
                    command,
                    "No gradient communication was recorded. Profile a data-parallel job on two or more ranks."));
        }
        if (saved.steps().stream().allMatch(step -> step.backward().gradientBytes() == null)) {
            boolean eager =
                    saved.steps().stream().allMatch(step -> step.backward().refreshNs() == null);
            return List.of(
                    Note.of(command, "The gradients' sizes are unknown. %s", Shortfalls.howToRecordSizes(eager)));
        }
        return List.of();
    }
}
