package dev.ridgeline.analysis.run;

import dev.ridgeline.analysis.capture.CachedStepResults;
import dev.ridgeline.analysis.capture.MissingDataWarnings;
import dev.ridgeline.analysis.capture.StepSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.RunCoverage;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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
    /** What one command lacks.
     *
     * @param captures null if all of the run's captures lack it
     */
    public record Gap(String code, Note cause, @Nullable Message captures) implements Warning, HasMessage {
        @Override
        public Message text() {
            return MergedWarnings.about(code, captures, cause.text());
        }

        public Message withoutCommand() {
            return captures == null ? cause.text() : Message.of("common.about", captures, cause);
        }

        @Override
        public String message() {
            return text().english();
        }
    }

    private static final Set<WarningCode> STOP_STEPS =
            Set.of(WarningCode.NO_DEVICE_TASKS, WarningCode.KERNELS_INCOMPLETE);
    private static final Set<WarningCode> STOP_BACKWARD =
            Set.of(WarningCode.NO_DEVICE_TASKS, WarningCode.NO_HOST_OPS, WarningCode.NO_BACKWARD);

    static CoverageSummary of(StoredRun run, StepResultsMemo results) {
        Map<String, MergedWarnings> gaps = new LinkedHashMap<>();
        Stream.of("steps", "backward", "fusion").forEach(command -> gaps.put(command, new MergedWarnings()));
        Set<String> steps = new LinkedHashSet<>();
        Set<String> roles = new TreeSet<>(run.roles());
        Integer expectedRanks = null;
        for (StoredRun.Member member : run.members()) {
            StoredCapture capture = member.open();
            CachedStepResults saved = results.of(member);
            saved.steps().stream()
                    .map(StepSummary::label)
                    .filter(Objects::nonNull)
                    .forEach(steps::add);
            saved.roles().forEach(span -> roles.add(span.role()));
            expectedRanks =
                    expectedRanks != null ? expectedRanks : capture.manifest().worldSize();
            // Only a role that trains has a backward pass.
            boolean forwardOnly = member.role() != null
                    && saved.notes().stream().anyMatch(note -> note.kind() == WarningCode.NO_BACKWARD);
            gaps.forEach(
                    (command, notes) -> notes.add(member.title(), forwardOnly ? List.of() : gapsOf(command, saved)));
        }
        List<Warning> warnings = new ArrayList<>();
        gaps.forEach((command, notes) -> notes.forEach((note, captures) -> warnings.add(
                new Gap(command, new Note(note.kind(), run.wording().apply(note.text())), captures))));
        return new CoverageSummary(
                run.name(), run.ranks(), expectedRanks, List.copyOf(roles), List.copyOf(steps), warnings);
    }

    private static List<Note> gapsOf(String command, CachedStepResults saved) {
        Set<WarningCode> stoppers = command.equals("steps") ? STOP_STEPS : STOP_BACKWARD;
        List<Note> notes = saved.notes().stream()
                .filter(note -> stoppers.contains(note.kind()))
                .toList();
        if (!command.equals("fusion")) {
            return notes;
        }
        if (!notes.isEmpty()) {
            return List.of(Note.of(WarningCode.NO_BACKWARD, "analysis.needs_bp"));
        }
        if (saved.steps().stream().allMatch(step -> step.backward().gradientCommNs() == null)) {
            return List.of(Note.of(WarningCode.NOT_RECORDED, "analysis.no_gradient_traffic"));
        }
        if (saved.steps().stream().allMatch(step -> step.backward().gradientBytes() == null)) {
            boolean eager =
                    saved.steps().stream().allMatch(step -> step.backward().refreshNs() == null);
            return List.of(Note.of(
                    WarningCode.SHAPES_MISSING, "analysis.sizes_unknown", MissingDataWarnings.howToRecordSizes(eager)));
        }
        return List.of();
    }
}
