package dev.ridgeline.ui.communication;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.pipeline.StageStep;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** One step of one pipeline: a line for each stage with its passes and its waiting, and its measured bubble at the end. */
final class PipelineChart extends CanvasChart {
    private static final double AXIS = 22;
    private static final double NAMES = 120;
    private static final double FIGURES = 56;

    private final RunSession session;
    private List<CommunicationViewModel.StageLine> lines = List.of();

    PipelineChart(RunSession session) {
        super(AXIS);
        this.session = session;
        setId("pipeline");
    }

    static Palette colourOf(StageStep.@Nullable Phase phase) {
        return phase == StageStep.Phase.STEADY
                ? Palette.EXPOSED
                : phase == StageStep.Phase.COOL_DOWN ? Palette.WAITING : Palette.WAITING_STRIPE;
    }

    void show(List<CommunicationViewModel.StageLine> shown) {
        lines = shown;
        setPrefHeight(AXIS + pitch() * lines.size());
        setMinHeight(getPrefHeight());
        redraw();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        TimeSpan whole = lines.stream()
                .map(line -> line.row().figures())
                .flatMap(step -> Stream.concat(
                        Stream.ofNullable(step.span()), step.waits().stream().map(StageStep.Wait::span)))
                .reduce(TimeSpan::spanning)
                .orElse(null);
        if (whole == null) {
            return;
        }
        LongToDoubleFunction xOf = ns -> NAMES
                + (width - NAMES - FIGURES)
                        * Math.max(
                                0,
                                Math.min(
                                        1, (double) (ns - whole.startNs()) / (double) Math.max(1, whole.durationNs())));
        AxisTicks.ofTime(whole.startNs(), whole.endNs(), width / 120)
                .forEach(tick ->
                        write(pen, tick.label(), xOf.applyAsDouble(tick.value()), height - 9, TextAlignment.CENTER));
        for (int index = 0; index < lines.size(); index++) {
            double top = index * pitch();
            drawLine(
                    pen,
                    lines.get(index),
                    whole,
                    span -> new Rectangle2D(
                            xOf.applyAsDouble(span.startNs()),
                            top,
                            xOf.applyAsDouble(span.endNs()) - xOf.applyAsDouble(span.startNs()),
                            pitch() - 3));
            StepRow<StageStep> row = lines.get(index).row();
            write(
                    pen,
                    WindowText.get("communication.stage", row.figures().stage()) + " · "
                            + session.rankOf(row.capture()).title(),
                    NAMES - 8,
                    top + pitch() / 2 - 1,
                    TextAlignment.RIGHT);
            Optional.ofNullable(row.figures().measuredBubble())
                    .ifPresent(share ->
                            write(pen, Units.percent(share), width - 4, top + pitch() / 2 - 1, TextAlignment.RIGHT));
        }
    }

    private void drawLine(
            GraphicsContext pen,
            CommunicationViewModel.StageLine line,
            TimeSpan whole,
            Function<TimeSpan, Rectangle2D> boxOf) {
        StepRow<StageStep> row = line.row();
        fill(pen, Palette.STEEL, boxOf.apply(whole));
        line.passes().stream()
                .filter(pass -> pass.phase() != PhaseSpan.Phase.OPTIMIZER)
                .forEach(pass -> fill(
                        pen,
                        pass.phase() == PhaseSpan.Phase.FORWARD ? Palette.FORWARD : Palette.COMPUTE,
                        boxOf.apply(pass.span())));
        addMark(
                boxOf.apply(whole),
                () -> session.titleOf(StepRef.of(row)) + "\n" + WindowText.get("chart.hint"),
                () -> session.chooseStep(StepRef.of(row)),
                () -> session.revealStep(StepRef.of(row)));
        for (StageStep.Wait wait : row.figures().waits()) {
            fill(pen, colourOf(wait.phase()), boxOf.apply(wait.span()));
            addMark(
                    boxOf.apply(wait.span()),
                    () -> WindowText.get(
                                    "communication.waits",
                                    requireNonNullElse((Object) wait.phase(), Message.word("unknown")),
                                    Units.duration(wait.exposedNs()))
                            + "\n" + WindowText.get("chart.hint"),
                    () -> session.chooseStep(StepRef.of(row)),
                    () -> session.reveal(new Finding.TimelineLocation(
                            CaptureStep.of(row).member(), row.step(), wait.span(), wait.slice())));
        }
    }

    private double pitch() {
        return lines.size() > 12 ? 15 : 26;
    }

    private static void fill(GraphicsContext pen, Palette colour, Rectangle2D box) {
        pen.setFill(colour.paint());
        pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
    }
}
