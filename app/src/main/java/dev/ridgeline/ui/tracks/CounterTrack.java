package dev.ridgeline.ui.tracks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.timeline.CounterSeries;
import dev.ridgeline.ui.run.Details;
import dev.ridgeline.ui.run.Focus;
import dev.ridgeline.ui.run.Spot;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A counter as a filled graph, on a scale that does not change with the view. */
final class CounterTrack extends Track {
    private static final int HEIGHT = 2 * ROW_HEIGHT + 6;

    private final List<StoredTrack.Part> parts;
    private final double lowest;
    private final double highest;

    CounterTrack(List<StoredTrack.Part> parts) {
        super(parts.get(0).key(), parts.get(0).lane().name());
        this.parts = parts;
        this.lowest = parts.stream()
                .mapToDouble(part -> seriesOf(part).range().lowest())
                .reduce(0, Math::min);
        this.highest = parts.stream()
                .mapToDouble(part -> seriesOf(part).range().highest())
                .max()
                .orElse(0);
    }

    @Override
    int height(boolean expanded) {
        return HEIGHT;
    }

    @Override
    void drawRow(Frame.Brush brush, int row, boolean expanded) {
        double[] heights = new double[brush.sampler(0).view().width()];
        Arrays.fill(heights, Double.NaN);
        for (StoredTrack.Part part : parts) {
            double[] peaks =
                    seriesOf(part).peaks(brush.sampler(part.capture().shiftNs()).view());
            Arrays.setAll(
                    heights,
                    x -> Double.isNaN(peaks[x])
                            ? heights[x]
                            : (peaks[x] - lowest) / Math.max(highest - lowest, Double.MIN_NORMAL));
        }
        brush.drawGraph(heights, ROW_HEIGHT - 2, HEIGHT - 1);
        brush.label(0, heights.length, Messages.get("counter.peak", number(highest)), Ink.MUTED.argb());
    }

    @Override
    public Optional<Focus> pick(Probe probe) {
        return holder(probe)
                .map(part -> Focus.of(
                        new Spot(key(), 0, new TimeSpan(probe.timeNs(), probe.timeNs())),
                        part.capture().member().id(),
                        new Details.Builder()
                                .text("details.lane", part.lane().process())
                                .time("details.at", probe.timeNs())
                                .text("details.value", valueIn(part, probe))
                                .text("details.peak", number(highest))
                                .build(title())));
    }

    @Override
    public Optional<String> describe(Probe probe) {
        return holder(probe).map(part -> part.lane().process() + " / " + title() + "\n" + valueIn(part, probe));
    }

    private Optional<StoredTrack.Part> holder(Probe probe) {
        return parts.stream()
                .filter(part -> !Double.isNaN(
                        seriesOf(part).valueAt(probe.timeNs() - part.capture().shiftNs())))
                .reduce((earlier, later) -> later);
    }

    private static String valueIn(StoredTrack.Part part, Probe probe) {
        return number(seriesOf(part).valueAt(probe.timeNs() - part.capture().shiftNs()));
    }

    private static CounterSeries seriesOf(StoredTrack.Part part) {
        return requireNonNull(part.lane().counter());
    }

    private static String number(double value) {
        return new DecimalFormat(
                        Math.abs(value) < 1 ? "0.######" : "#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(value);
    }
}
