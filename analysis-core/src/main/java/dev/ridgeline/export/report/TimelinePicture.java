package dev.ridgeline.export.report;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import dev.ridgeline.timeline.CaptureTimeline;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.Viewport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The busiest lanes of some ranks over a stretch of time. Each lane is one line, which shows its innermost slices. */
final class TimelinePicture {
    private static final int COLUMNS = 365;
    private static final int MOST_LANES = 5;
    /** Narrower neighbours of one colour become one segment, which keeps the page small. */
    private static final int FEWEST_NAMED = 3;

    private static final Set<LaneRole> LEFT_OUT = Set.of(LaneRole.COUNTER, LaneRole.DERIVED, LaneRole.COLLECTIVE_PLANE);

    /** @param slices for each column, or {@link Missing#INDEX} */
    private record Sampled(Lane lane, int[] slices, double weight) {}

    private final RunAnalysis run;
    private final Language language;
    private final TimeSpan stretch;

    private TimelinePicture(RunAnalysis run, Language language, TimeSpan stretch) {
        this.run = run;
        this.language = language;
        this.stretch = stretch;
    }

    static BarChart of(RunAnalysis run, Finding.TimelineLocation place, Language language) {
        TimelinePicture picture = new TimelinePicture(run, language, place.withSurroundings());
        List<BarChart.Line> lines = new ArrayList<>(picture.linesOf(place.member(), place.slice()));
        Optional.ofNullable(place.waiting())
                .ifPresent(other -> lines.addAll(picture.linesOf(other.member(), other.slice())));
        return new BarChart(lines, picture.stretch);
    }

    /** @param wanted a slice whose lane must be among them */
    private List<BarChart.Line> linesOf(StoredRun.Member member, @Nullable Integer wanted) {
        CaptureTimeline timeline = new CaptureTimeline(member.open());
        RowSampler sampler =
                new RowSampler(new Viewport(stretch.startNs() - run.shiftOf(member), stretch.durationNs(), COLUMNS));
        int wantedLane =
                wanted == null ? Missing.INDEX : timeline.laneOf(wanted).index();
        return timeline.lanes.stream()
                .filter(lane -> !LEFT_OUT.contains(lane.role()))
                .map(lane -> sample(timeline, lane, sampler))
                .filter(each -> each.weight > 0 || each.lane.index() == wantedLane)
                .sorted(Comparator.comparingDouble(
                        each -> each.lane.index() == wantedLane ? Double.NEGATIVE_INFINITY : -each.weight))
                .limit(MOST_LANES)
                .sorted(Comparator.comparingInt(each -> each.lane.index()))
                .map(each -> new BarChart.Line(
                        member.rankTitle().in(language) + " " + StringUtils.substringBefore(each.lane.process(), " ")
                                + " · " + each.lane.name(),
                        segmentsOf(timeline, each.slices)))
                .toList();
    }

    /** Any kernel or collective counts for more than all the host's work, which has many lanes that are always busy. */
    private static Sampled sample(CaptureTimeline timeline, Lane lane, RowSampler sampler) {
        int[] slices = new int[COLUMNS];
        Arrays.fill(slices, Missing.INDEX);
        lane.rows()
                .forEach(row -> sampler.sample(row, null, new RowSampler.Columns() {
                    @Override
                    public void whole(int from, int to, int slice, int name) {
                        Arrays.fill(slices, from, to, slice);
                    }

                    @Override
                    public void mixed(int column, int slice, int name, float busy) {
                        if (slices[column] == Missing.INDEX) {
                            slices[column] = slice;
                        }
                    }
                }));
        double weight = Arrays.stream(slices)
                .filter(slice -> slice != Missing.INDEX)
                .mapToDouble(slice -> switch (paintOf(timeline.kindOf(slice))) {
                    case COMPUTE, TEAL -> 10;
                    case SAND -> 1;
                    default -> 0;
                })
                .sum();
        // A lane with one slice, such as the profiler's own span, shows nothing.
        return new Sampled(
                lane,
                slices,
                lane.rows().stream().mapToInt(row -> row.end() - row.first()).sum() == 1 && weight == COLUMNS
                        ? 0
                        : weight);
    }

    private List<BarChart.Segment> segmentsOf(CaptureTimeline timeline, int[] slices) {
        List<BarChart.Segment> segments = new ArrayList<>();
        boolean lastIsNarrow = false;
        for (int from = 0, to = 1; from < COLUMNS; from = to++) {
            while (to < COLUMNS && slices[to] == slices[from]) {
                to++;
            }
            if (slices[from] == Missing.INDEX) {
                lastIsNarrow = false;
                continue;
            }
            BarChart.Paint paint = paintOf(timeline.kindOf(slices[from]));
            boolean isNarrow = to - from < FEWEST_NAMED;
            boolean joins = isNarrow
                    && lastIsNarrow
                    && segments.get(segments.size() - 1).paint() == paint;
            long startNs = joins ? segments.remove(segments.size() - 1).startNs() : timeOf(from);
            segments.add(new BarChart.Segment(
                    Message.of("report.lane." + paint.name().toLowerCase(Locale.ROOT))
                            .in(language),
                    paint,
                    startNs,
                    timeOf(to),
                    joins ? "" : timeline.nameOf(slices[from])));
            lastIsNarrow = isNarrow;
        }
        return segments;
    }

    private long timeOf(int column) {
        return Math.round((double) stretch.durationNs() * column / COLUMNS);
    }

    private static BarChart.Paint paintOf(SliceKind kind) {
        return switch (kind) {
            case KERNEL -> BarChart.Paint.COMPUTE;
            case COLLECTIVE -> BarChart.Paint.TEAL;
            case CONTROL -> BarChart.Paint.IDLE;
            default -> kind.isDeviceTask() ? BarChart.Paint.IDLE : BarChart.Paint.SAND;
        };
    }
}
