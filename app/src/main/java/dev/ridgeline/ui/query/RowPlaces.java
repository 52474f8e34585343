package dev.ridgeline.ui.query;

import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.query.QueryResult;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.ColouredSegment;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectionDetails;
import dev.ridgeline.ui.theme.Palette;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tells from the names of a result's columns where its rows lie on the timeline. */
final class RowPlaces {
    private static final List<String> STARTS = List.of("start_ns", "time_ns", "at_ns", "allocated_ns");
    private static final List<String> ENDS = List.of("end_ns", "released_ns");

    private final RunSession session;
    private final List<TableColumn<QueryResult.Row>> columns;

    RowPlaces(RunSession session, List<TableColumn<QueryResult.Row>> columns) {
        this.session = session;
        this.columns = columns;
    }

    boolean hasTimes() {
        return columns.stream().anyMatch(column -> STARTS.contains(column.key()));
    }

    /** An id counts only if that slice starts at the row's time, since any column can be called so. It reads the store. */
    Optional<Finding.TimelineLocation> placeOf(QueryResult.Row row) {
        return spanOf(row).flatMap(span -> {
            List<StoredRun.Member> members = session.run.members();
            long id = numberIn(row, List.of("id")).orElse(-1L);
            int slice = (int) id;
            if (id >= 0 && slice >= 0 && id >> Integer.SIZE < members.size() && isOfThisRun(row)) {
                OpenCapture capture =
                        session.capture(members.get((int) (id >> Integer.SIZE)).id());
                if (slice < capture.timeline().sliceCount
                        && capture.timeline().startOf(slice) + capture.shiftNs == span.startNs()) {
                    return Optional.of(new Finding.TimelineLocation(capture.member, null, span, slice));
                }
            }
            return memberOf(row).map(member -> new Finding.TimelineLocation(member, null, span, null));
        });
    }

    Optional<DerivedSpan> itemOf(QueryResult.Row row, String lane) {
        String name = cellIn(row, "name").map(Object::toString).orElse(lane);
        return spanOf(row)
                .flatMap(span -> memberOf(row)
                        .map(member -> new DerivedSpan(
                                member.id(),
                                name,
                                List.of(new ColouredSegment(span.startNs(), span.endNs(), Palette.ofName(name))),
                                () -> {
                                    Map<String, String> cells = new LinkedHashMap<>();
                                    columns.forEach(
                                            column -> cells.put(column.key(), WindowText.of(column.display(row))));
                                    return new SelectionDetails.Builder()
                                            .time("details.start", span.startNs())
                                            .time("details.duration", span.durationNs())
                                            .build(name, cells);
                                })));
    }

    private Optional<TimeSpan> spanOf(QueryResult.Row row) {
        return numberIn(row, STARTS)
                .map(startNs -> new TimeSpan(
                        startNs,
                        Math.max(
                                startNs,
                                numberIn(row, List.of("duration_ns"))
                                        .map(durationNs -> startNs + durationNs)
                                        .or(() -> numberIn(row, ENDS))
                                        .orElse(startNs))));
    }

    /** A row that names neither a capture nor a rank goes to the first. */
    private Optional<StoredRun.Member> memberOf(QueryResult.Row row) {
        Optional<Object> capture = cellIn(row, "capture");
        Optional<Long> rank = numberIn(row, List.of("rank"));
        return !isOfThisRun(row)
                ? Optional.empty()
                : session.run.members().stream()
                        .filter(member -> capture.map(member.id()::equals)
                                .or(() -> rank.map(number -> Objects.equals(member.rank(), number.intValue())))
                                .orElse(true))
                        .findFirst();
    }

    private boolean isOfThisRun(QueryResult.Row row) {
        return cellIn(row, "run").map(session.run.name()::equals).orElse(true);
    }

    private Optional<Long> numberIn(QueryResult.Row row, List<String> names) {
        return names.stream()
                .flatMap(name -> cellIn(row, name).stream())
                .filter(Number.class::isInstance)
                .map(cell -> ((Number) cell).longValue())
                .findFirst();
    }

    private Optional<Object> cellIn(QueryResult.Row row, String name) {
        return columns.stream()
                .filter(column -> column.key().equals(name))
                .findFirst()
                .map(column -> column.value().apply(row));
    }
}
