package dev.ridgeline.ui.tracks;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.model.LaneRole;
import dev.ridgeline.timeline.CounterSeries;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.RangeTotals.Lanes;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.run.ResultLane;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TrackKeys;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.tracks.StoredTrack.CaptureLane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rank, with our lanes on top and the vendor's below. Collapsed, it shows the first two of ours. */
public final class RankTrack extends Track {
    /** More ranks than this start collapsed. */
    private static final int OPEN_RANKS = 8;

    /** With more ranks than this, the vendor's lanes start collapsed, so that ours can be compared. */
    private static final int RANKS_IN_DETAIL = 2;

    private static final int HEIGHT = 26;

    private final RunSession session;
    public final RankRow rank;
    private final @Nullable List<Track> children;
    private final Set<String> rangeRoles;

    /** Not read yet: only its name is known. */
    public RankTrack(RunSession session, RankRow rank) {
        this(session, rank, null, Set.of());
    }

    private RankTrack(RunSession session, RankRow rank, @Nullable List<Track> children, Set<String> rangeRoles) {
        super(rank.key(), rank.title());
        this.session = session;
        this.rank = rank;
        this.children = children;
        this.rangeRoles = rangeRoles;
    }

    /** Reads the store. */
    public RankTrack load(Optional<FusionResult> advice, List<ResultLane> results) {
        List<OpenCapture> captures = captures().toList();
        List<Track> tracks = new ArrayList<>();
        addLane(
                tracks,
                TrackKeys.ROLES,
                "lane.roles",
                captures.stream()
                        .flatMap(capture ->
                                capture.roles().stream().map(role -> DerivedSpan.ofRole(capture.member.id(), role)))
                        .toList());
        int ofRoles = tracks.size();
        addDerived(
                tracks,
                TrackKeys.PHASES,
                "lane.phases",
                (id, step) -> step.passes().stream().map(pass -> DerivedSpan.ofPass(id, step, pass)));
        addDerived(
                tracks,
                TrackKeys.BUCKETS,
                "lane.buckets",
                (id, step) -> step.buckets().stream().map(bucket -> DerivedSpan.ofBucket(id, step, bucket, advice)));
        addDerived(
                tracks,
                TrackKeys.SUGGESTED,
                "lane.suggested",
                (id, step) -> advice.stream()
                        .flatMap(known -> DerivedSpan.ofSuggestion(id, step, known.suggestionFor(step)).stream()));
        boolean nothingDerived = tracks.size() == ofRoles;
        for (ResultLane lane : results) {
            List<DerivedSpan> own = lane.items().stream()
                    .filter(item -> session.rankOf(item.capture()).key().equals(key()))
                    .toList();
            if (!own.isEmpty()) {
                tracks.add(
                        new DerivedTrack(TrackKeys.child(key(), TrackKeys.RESULT + lane.title()), lane.title(), own));
            }
        }
        Map<String, Map<String, List<CaptureLane>>> groups = captures.stream()
                .flatMap(capture -> capture.timeline().lanes.stream()
                        .filter(RankTrack::showsSomething)
                        .map(lane -> new CaptureLane(capture, lane)))
                .sorted(Comparator.comparing(part -> part.lane().role() == LaneRole.COUNTER))
                .collect(Collectors.groupingBy(
                        part -> TrackKeys.parent(part.key()),
                        LinkedHashMap::new,
                        Collectors.groupingBy(CaptureLane::key, LinkedHashMap::new, Collectors.toList())));
        groups.forEach((key, lanes) ->
                tracks.add(groupOf(key, List.copyOf(lanes.values()), nothingDerived, groups.size() == 1)));
        return new RankTrack(
                session,
                rank,
                tracks,
                captures.stream()
                        .flatMap(capture -> capture.roles().stream())
                        .map(RoleSpan::role)
                        .collect(Collectors.toSet()));
    }

    public boolean isLoaded() {
        return children != null;
    }

    /** Whether a folder or, once the rank is read, a range gives it that role. */
    public boolean hasRole(String role) {
        return rank.roles().contains(role) || rangeRoles.contains(role);
    }

    @Override
    public List<Track> children() {
        return requireNonNullElse(children, List.of());
    }

    @Override
    public boolean isHeading() {
        return true;
    }

    @Override
    public Stream<Lanes> lanes() {
        return captures().map(capture -> new Lanes(capture.timeline(), capture.shiftNs, capture.timeline().lanes));
    }

    @Override
    public Optional<String> describe(PointerPosition pointer) {
        return summary()
                .map(track -> track.describe(new PointerPosition(pointer.timeNs(), pointer.toleranceNs(), 0, false)))
                .flatMap(Optional::stream)
                .reduce((one, other) -> one + "\n" + other);
    }

    @Override
    boolean startsExpanded() {
        return session.ranks.size() <= OPEN_RANKS;
    }

    @Override
    int height(boolean expanded) {
        return HEIGHT;
    }

    @Override
    void drawRow(RenderedFrame.RowPainter painter, int row, boolean expanded) {
        painter.fill(0, HEIGHT - 1, Palette.RANK_BAND);
        List<DerivedTrack> summary = expanded ? List.of() : summary().toList();
        for (int line = 0; line < summary.size(); line++) {
            painter.drawRows(summary.get(line).layers(painter), 4 + line * 9, 12 + line * 9, Palette.RANK_BAND);
        }
        if (!expanded && summary.isEmpty()) {
            painter.drawRows(
                    children().stream()
                            .flatMap(group -> group.children().stream())
                            .filter(StoredTrack.class::isInstance)
                            .limit(4)
                            .flatMap(lane -> ((StoredTrack) lane).collapsedLayers(painter))
                            .toList(),
                    9,
                    17,
                    Palette.RANK_BAND);
        }
    }

    private Stream<DerivedTrack> summary() {
        return children().stream()
                .filter(DerivedTrack.class::isInstance)
                .map(DerivedTrack.class::cast)
                .limit(2);
    }

    private Stream<OpenCapture> captures() {
        return rank.members().stream().map(member -> session.capture(member.id()));
    }

    /** A lane with items for each step. */
    private void addDerived(
            List<Track> tracks,
            String name,
            String titleKey,
            BiFunction<String, StepDetail, Stream<DerivedSpan>> itemsOf) {
        addLane(
                tracks,
                name,
                titleKey,
                captures()
                        .flatMap(capture ->
                                capture.steps().stream().flatMap(step -> itemsOf.apply(capture.member.id(), step)))
                        .toList());
    }

    /** Empty lanes are left out. */
    private void addLane(List<Track> tracks, String name, String titleKey, List<DerivedSpan> items) {
        if (!items.isEmpty()) {
            tracks.add(new DerivedTrack(TrackKeys.child(key(), name), WindowText.get(titleKey), items));
        }
    }

    private Track groupOf(String key, List<List<CaptureLane>> lanes, boolean nothingDerived, boolean alone) {
        Lane first = lanes.get(0).get(0).lane();
        LaneRole role = first.role();
        String title = switch (role) {
            case COUNTER -> WindowText.get("lane.counters");
            case COLLECTIVE_PLANE -> WindowText.get("lane.planes", first.process());
            default -> first.process();
        };
        boolean onDevice = role == LaneRole.DEVICE_STREAM
                || role == LaneRole.COLLECTIVES
                || (role == LaneRole.GENERAL
                        && lanes.stream()
                                .anyMatch(parts -> parts.get(0)
                                        .capture()
                                        .startsOnDevice(parts.get(0).lane())));
        boolean inDetail = session.ranks.size() <= RANKS_IN_DETAIL;
        boolean open = nothingDerived ? onDevice || (inDetail && role != LaneRole.COUNTER) : onDevice && inDetail;
        return new GroupTrack(
                key,
                title,
                lanes.stream()
                        .<Track>map(
                                parts -> role == LaneRole.COUNTER ? new CounterTrack(parts) : new StoredTrack(parts))
                        .toList(),
                open || alone);
    }

    /** The vendor writes a hundred counters that stay at 0. */
    private static boolean showsSomething(Lane lane) {
        CounterSeries counter = lane.counter();
        return counter == null
                || counter.range().lowest() != 0
                || counter.range().highest() != 0;
    }
}
