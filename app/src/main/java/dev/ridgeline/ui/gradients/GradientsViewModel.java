package dev.ridgeline.ui.gradients;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.analysis.kernels.GradientModules;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.StepTables;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.RowReport;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.BackwardTimes;
import dev.ridgeline.result.BucketTimes;
import dev.ridgeline.result.GradientTimes;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.RunOverview;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectionDetails;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.run.TrackKeys;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The chosen step's gradients and buckets. Until the user chooses, it is the first rank's last step that has any. */
public final class GradientsViewModel {
    /** One step, ready to be shown. */
    public record Shown(
            StepRef ref,
            StepDetail detail,
            List<DerivedSpan> buckets,
            ResultTable<StepRow<BucketTimes>> bucketTable,
            ResultTable<StepRow<GradientTimes>> gradientTable) {}

    private final RunSession session;
    private final LatestQueryRunner loading;
    private final Supplier<GradientModules> modules;
    private final ObjectProperty<Optional<Shown>> shown = new SimpleObjectProperty<>(Optional.empty());
    private Optional<StepRef> fallback = Optional.empty();

    public GradientsViewModel(RunSession session, ObservableValue<Optional<RunOverview>> summary) {
        this.session = session;
        this.loading = session.latestQueryRunner();
        this.modules = new Lazy<>(() -> new GradientModules(session.analysis()));
        Stream.of(session.step(), session.advice()).forEach(input -> input.subscribe((before, now) -> load()));
        summary.subscribe(known -> {
            List<StepRow<BackwardTimes>> rows =
                    known.map(run -> run.backward().rows()).orElse(List.of());
            fallback = rows.stream()
                    .filter(row -> row.capture().equals(rows.get(0).capture()))
                    .reduce((earlier, later) -> later.figures().backwardSpanNs() != null
                                    || earlier.figures().backwardSpanNs() == null
                            ? later
                            : earlier)
                    .map(StepRef::of);
            load();
        });
    }

    public ObservableValue<Optional<Shown>> shown() {
        return shown;
    }

    /** Names the ratio, since tools differ in what they call overlap. */
    public static String overlapOf(BackwardTimes times) {
        Long hiddenNs = times.hiddenNs();
        Long allNs = times.gradientCommNs();
        if (allNs == null) {
            return WindowText.get("gradients.noCommunication");
        }
        return hiddenNs == null
                ? WindowText.get("gradients.overlapUnknown", Units.duration(allNs))
                : WindowText.get(
                        "gradients.overlap",
                        TextFitting.percent(hiddenNs, allNs),
                        Units.duration(hiddenNs),
                        Units.duration(allNs));
    }

    void selectBucket(Shown step, int index, RunSession.@Nullable Move move) {
        session.select(() -> Optional.of(step.buckets.get(index).focusOn(trackOf(step, TrackKeys.BUCKETS), 0)), move);
    }

    void selectGradient(Shown step, GradientTimes gradient, RunSession.@Nullable Move move) {
        Long readyNs = gradient.readyNs();
        if (readyNs != null) {
            SelectionDetails details = new SelectionDetails.Builder()
                    .text("details.step", step.ref.label())
                    .bytes("details.payload", gradient.bytes())
                    .time("details.ready", readyNs)
                    .text("details.bucket", gradient.bucket())
                    .build(WindowText.get("gradient.title", gradient.index()));
            session.select(
                    () -> Optional.of(SelectedItem.of(
                            new TimelinePosition(trackOf(step, TrackKeys.PHASES), 0, new TimeSpan(readyNs, readyNs)),
                            step.ref.capture(),
                            details)),
                    move);
        }
    }

    private String trackOf(Shown step, String lane) {
        return TrackKeys.child(session.rankOf(step.ref.capture()).key(), lane);
    }

    private void load() {
        Optional<FusionResult> advice = session.advice().getValue();
        session.step()
                .getValue()
                .or(() -> fallback)
                .ifPresent(ref -> loading.submit(
                        progress -> session.capture(ref.capture())
                                .step(ref.id())
                                .map(detail -> new Shown(
                                        ref,
                                        detail,
                                        detail.buckets().stream()
                                                .map(bucket ->
                                                        DerivedSpan.ofBucket(ref.capture(), detail, bucket, advice))
                                                .toList(),
                                        StepTables.buckets(
                                                rowsOf(ref, detail.buckets()),
                                                modules.get().prepare(session.member(ref.capture()))::ofBucket),
                                        StepTables.gradients(
                                                rowsOf(ref, detail.gradients()), modules.get()::ofGradient))),
                        shown::set));
    }

    private <T> Report<StepRow<T>> rowsOf(StepRef ref, List<? extends T> figures) {
        return new RowReport<>(
                figures.stream()
                        .<StepRow<T>>map(one ->
                                new CaptureStep<T>(session.run.name(), session.member(ref.capture()), ref.id(), one))
                        .toList(),
                List.of());
    }
}
