package dev.ridgeline.ui.tracks;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.dialect.MemoryNames;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CounterSeries;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.run.SelectionDetails;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.theme.Palette;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A counter as a filled graph, on a scale that does not change with the view. */
final class CounterTrack extends Track {
    private static final int HEIGHT = 2 * ROW_HEIGHT + 6;

    private final List<StoredTrack.CaptureLane> parts;
    private final double lowest;
    private final double highest;

    CounterTrack(List<StoredTrack.CaptureLane> parts) {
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

    /** A counter's own name seldom says that it is about memory, and then only in English. */
    @Override
    String searchText() {
        Lane lane = parts.get(0).lane();
        String own = lane.process() + " " + lane.name();
        return MemoryNames.isAboutMemory(own)
                ? own + " "
                        + Stream.of(Language.values())
                                .map(Message.of("ui.runviewkind.memory")::in)
                                .collect(Collectors.joining(" "))
                : own;
    }

    @Override
    int height(boolean expanded) {
        return HEIGHT;
    }

    @Override
    void drawRow(RenderedFrame.RowPainter painter, int row, boolean expanded) {
        double[] heights = new double[painter.sampler(0).view.width()];
        Arrays.fill(heights, Double.NaN);
        for (StoredTrack.CaptureLane part : parts) {
            double[] peaks = seriesOf(part).peaks(painter.sampler(part.capture().shiftNs).view);
            Arrays.setAll(
                    heights,
                    x -> Double.isNaN(peaks[x])
                            ? heights[x]
                            : (peaks[x] - lowest) / Math.max(highest - lowest, Double.MIN_NORMAL));
        }
        painter.drawGraph(heights, ROW_HEIGHT - 2, HEIGHT - 1);
        painter.label(0, heights.length, WindowText.get("counter.peak", number(highest)), Palette.MUTED.argb());
    }

    @Override
    public Optional<SelectedItem> pick(PointerPosition pointer) {
        return holder(pointer)
                .map(part -> SelectedItem.of(
                        new TimelinePosition(key(), 0, new TimeSpan(pointer.timeNs(), pointer.timeNs())),
                        part.capture().member.id(),
                        new SelectionDetails.Builder()
                                .text("details.lane", part.lane().process())
                                .time("details.at", pointer.timeNs())
                                .text("details.value", valueIn(part, pointer))
                                .text("details.peak", number(highest))
                                .build(title())));
    }

    @Override
    public Optional<String> describe(PointerPosition pointer) {
        return holder(pointer).map(part -> part.lane().process() + " / " + title() + "\n" + valueIn(part, pointer));
    }

    private Optional<StoredTrack.CaptureLane> holder(PointerPosition pointer) {
        return parts.stream()
                .filter(part -> !Double.isNaN(seriesOf(part).valueAt(pointer.timeNs() - part.capture().shiftNs)))
                .reduce((earlier, later) -> later);
    }

    private static String valueIn(StoredTrack.CaptureLane part, PointerPosition pointer) {
        return number(seriesOf(part).valueAt(pointer.timeNs() - part.capture().shiftNs));
    }

    private static CounterSeries seriesOf(StoredTrack.CaptureLane part) {
        return requireNonNull(part.lane().counter());
    }

    private static String number(double value) {
        return new DecimalFormat(
                        Math.abs(value) < 1 ? "0.######" : "#,##0.###", DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(value);
    }
}
