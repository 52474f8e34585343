package dev.ridgeline.analysis.capture;

import dev.ridgeline.analysis.backward.BackwardFigures;
import dev.ridgeline.analysis.backward.BucketOrigin;
import dev.ridgeline.analysis.backward.BucketOverheads;
import dev.ridgeline.analysis.scan.TaskCursor;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.analysis.steps.StepId;
import dev.ridgeline.analysis.steps.StepTimeAccumulator;
import dev.ridgeline.model.VendorStep;
import dev.ridgeline.store.Manifest;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StringTable;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.store.tables.Tasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps of a capture that has no kernels, from the vendor's own table. */
final class VendorSteps {
    private VendorSteps() {}

    static CaptureAnalysis.Result of(StoredCapture capture, AnalysisOptions options) {
        Manifest manifest = capture.manifest();
        List<StepDetail> steps = new ArrayList<>();
        String role = manifest.source().role();
        if (options.roles().isEmpty() || (role != null && options.roles().contains(role))) {
            Map<Optional<String>, StepTimeAccumulator> collectives = collectivesByStep(capture);
            for (VendorStep row : manifest.vendorSteps()) {
                StepTimeAccumulator own = collectives.get(Optional.ofNullable(row.step()));
                steps.add(new StepDetail(
                        new StepSummary(
                                new StepId(steps.size(), row.step(), null),
                                null,
                                null,
                                StepFigures.of(row, own == null ? null : own.pipelineWaitNs()),
                                BackwardFigures.NONE,
                                null,
                                null),
                        null,
                        null,
                        List.of(),
                        List.of(),
                        List.of(),
                        BucketOverheads.NONE,
                        BucketOrigin.PLAIN));
            }
        }
        return new CaptureAnalysis.Result(steps, List.of(), 0, MissingDataWarnings.ofVendorTable(), null);
    }

    private static Map<Optional<String>, StepTimeAccumulator> collectivesByStep(StoredCapture capture) {
        Map<Optional<String>, StepTimeAccumulator> steps = new HashMap<>();
        try (ArrowTable<Tasks> tasks = capture.open(CaptureTable.TASKS, AccessMode.STREAMED);
                StringTable strings = capture.strings(AccessMode.STREAMED)) {
            for (TaskCursor task = new TaskCursor(tasks, capture); task.next(); ) {
                steps.computeIfAbsent(
                                Optional.ofNullable(strings.find(task.getInt(Tasks.STATED_STEP))),
                                unseen -> new StepTimeAccumulator())
                        .add(task);
            }
        }
        return steps;
    }
}
