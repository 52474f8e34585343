package dev.ridgeline.ui.memory;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.ObjLongConsumer;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** The captures side by side: what is older than the recording, the live blocks, and the reserve above them. */
final class PeaksChart extends CanvasChart {
    private static final double TOP = 8;
    private static final double BOTTOM = 20;
    private static final double WIDEST_BAR = 72;

    private final List<StepRow<MemoryMoment>> rows;
    private final MemoryViewModel model;

    PeaksChart(List<StepRow<MemoryMoment>> rows, MemoryViewModel model) {
        super(150);
        this.rows = rows;
        this.model = model;
        setId("memory-peaks-chart");
        model.open.subscribe(this::redraw);
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        long highest = rows.stream()
                .map(StepRow::figures)
                .mapToLong(moment -> Math.max(allocatedOf(moment), reservedOf(moment)))
                .reduce(1, Math::max);
        LongToDoubleFunction heightOf =
                bytes -> Math.rint(height - BOTTOM - (height - BOTTOM - TOP) * (double) bytes / (double) highest);
        drawGrid(pen, AxisTicks.ofBytes(highest, 4), heightOf, width);
        double pitch = Math.min(WIDEST_BAR, (width - LEFT) / rows.size());
        int labelled = (int) Math.ceil(WIDEST_BAR / pitch);
        for (int place = 0; place < rows.size(); place++) {
            StepRow<MemoryMoment> row = rows.get(place);
            MemoryMoment moment = row.figures();
            double x = LEFT + place * pitch;
            double bar = Math.max(1, pitch > 4 ? 0.8 * pitch : pitch);
            ObjLongConsumer<Palette> fill = (colour, bytes) -> {
                pen.setFill(colour.paint());
                pen.fillRect(x, heightOf.applyAsDouble(bytes), bar, height - BOTTOM - heightOf.applyAsDouble(bytes));
            };
            fill.accept(Palette.WAITING, reservedOf(moment));
            fill.accept(Palette.COMPUTE, allocatedOf(moment));
            fill.accept(Palette.IDLE, requireNonNullElse(moment.olderBytes(), 0L));
            if (model.open
                    .get()
                    .filter(now -> now.memory().member.id().equals(row.capture()))
                    .isPresent()) {
                pen.setFill(Palette.ACCENT.paint());
                pen.fillRect(x, height - BOTTOM + 1, Math.max(3, bar), 2);
            }
            StoredRun.Member member = CaptureStep.of(row).member();
            if (place % labelled == 0) {
                write(
                        pen,
                        WindowText.of(member.rankTitle()),
                        x + bar / 2,
                        height - BOTTOM / 2 + 2,
                        TextAlignment.CENTER);
            }
            addMark(
                    new Rectangle2D(x, 0, Math.max(1, pitch), height),
                    () -> WindowText.of(member.title()) + "\n" + Units.bytes(allocatedOf(moment)),
                    () -> model.chooseCapture(row),
                    () -> {});
        }
    }

    private static long allocatedOf(MemoryMoment moment) {
        return requireNonNullElse(moment.allocatedBytes(), 0L);
    }

    private static long reservedOf(MemoryMoment moment) {
        return moment.peaks().reserved() == null ? 0 : moment.peaks().reserved().bytes();
    }
}
