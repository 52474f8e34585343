package dev.ridgeline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.Selection;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.result.StepTimes;
import dev.ridgeline.result.Warning;
import dev.ridgeline.store.StoredCapture;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.SliceDetail;
import dev.ridgeline.timeline.SliceLookup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A path imported into a workspace of its own, with short ways to ask about it. */
public final class Imported {
    public final Report<CaptureImport> report;

    private final Path workspace;

    public Imported(Path temporary, Path source) throws IOException {
        this(temporary, source, ImportOptions.defaults());
    }

    public Imported(Path temporary, Path source, ImportOptions options) throws IOException {
        workspace = Files.createTempDirectory(temporary, "workspace");
        try (Ridgeline ridgeline = Ridgeline.open(workspace)) {
            report = ridgeline.importPaths(List.of(source), options);
        }
    }

    public static Imported of(Path temporary, Trace trace) throws IOException {
        return new Imported(temporary, trace.writeTo(Files.createTempDirectory(temporary, "trace")));
    }

    public CaptureImport only() {
        assertThat(report.rows()).hasSize(1);
        return report.rows().get(0);
    }

    public <T> T ask(BiFunction<Ridgeline, Selection, T> question) {
        assertThat(report.rows().get(0).run())
                .as(report.rows().get(0).message())
                .isNotNull();
        try (Ridgeline ridgeline = Ridgeline.open(workspace)) {
            return question.apply(
                    ridgeline, Selection.ofRun(report.rows().get(0).run()));
        }
    }

    public List<StepTimes> steps() {
        return ask(Ridgeline::steps).rows().stream().map(StepRow::figures).toList();
    }

    public List<BackwardTimes> backward() {
        return ask(Ridgeline::backward).rows().stream().map(StepRow::figures).toList();
    }

    public List<String> warningCodes() {
        return ask(Ridgeline::backward).warnings().stream().map(Warning::code).toList();
    }

    public long originNs() {
        return ask((ridgeline, selection) -> ridgeline.runs().get(0).originNs());
    }

    public StoredRun run() {
        try (Workspace store = new Workspace(workspace)) {
            return store.run(report.rows().get(0).run());
        }
    }

    public StoredCapture capture(int row) {
        assertThat(report.rows().get(row).capture())
                .as(report.rows().get(row).message())
                .isNotNull();
        return StoredCapture.at(
                workspace.resolve("captures").resolve(report.rows().get(row).capture()));
    }

    /** Every slice of the first capture; a slice's place in the list is its id. */
    public List<SliceDetail> slices() {
        SliceLookup lookup = new SliceLookup(new CaptureTimeline(capture(0)));
        return IntStream.range(0, (int) capture(0).manifest().counts().slices())
                .mapToObj(lookup::detailOf)
                .toList();
    }

    public List<Lane> lanes() {
        return new CaptureTimeline(capture(0)).lanes;
    }
}
