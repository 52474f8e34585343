package dev.ridgeline.ui.timeline;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CounterSeries;
import dev.ridgeline.timeline.Raster;
import dev.ridgeline.ui.details.Details;
import dev.ridgeline.ui.support.Palette;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** A counter as a filled graph, on a scale that does not change with the view. */
final class CounterTrack extends Track {
    private final CounterSeries series;
    private final long shiftNs;

    CounterTrack(String title, CounterSeries series, long shiftNs) {
        super(title, 2);
        this.series = series;
        this.shiftNs = shiftNs;
    }

    @Override
    int height() {
        return 2 * ROW_HEIGHT;
    }

    @Override
    void draw(Frame frame, int top) {
        CounterSeries.Range values = series.range();
        double low = Math.min(0, values.lowest());
        double extent = Math.max(values.highest() - low, Double.MIN_NORMAL);
        double[] heights = Arrays.stream(series.peaks(frame.view().shifted(-shiftNs)))
                .map(value -> (value - low) / extent)
                .toArray();
        frame.raster()
                .drawGraph(
                        heights,
                        top + 3,
                        top + height() - 1,
                        Palette.BACKGROUND,
                        Raster.blend(Palette.BACKGROUND, Palette.MUTED_TEXT, 0.2f),
                        Palette.MUTED_TEXT);
    }

    @Override
    Optional<Hit> hit(long timeNs, long toleranceNs, int y) {
        double value = series.valueAt(timeNs - shiftNs);
        if (Double.isNaN(value)) {
            return Optional.empty();
        }
        Details details = new Details.Builder()
                .time("details.at", timeNs)
                .text(
                        "details.value",
                        BigDecimal.valueOf(value).stripTrailingZeros().toPlainString())
                .build(title, Map.of());
        return Optional.of(new Hit(this, 0, new TimeSpan(timeNs, timeNs), () -> details));
    }
}
