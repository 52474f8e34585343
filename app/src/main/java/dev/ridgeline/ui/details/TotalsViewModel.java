package dev.ridgeline.ui.details;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.io.Progress;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.RangeTotals;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The totals of the selected range. */
public final class TotalsViewModel {
    private static final List<TableColumn<RangeTotals.Name>> COLUMNS = List.of(
            TableColumn.text("name", "name", RangeTotals.Name::name),
            TableColumn.number("count", "count", RangeTotals.Name::count),
            TableColumn.time("total_ns", "total", RangeTotals.Name::totalNs),
            TableColumn.time("self_ns", "self", RangeTotals.Name::selfNs),
            TableColumn.time("mean_ns", "mean", RangeTotals.Name::meanNs),
            TableColumn.time("max_ns", "maximum", RangeTotals.Name::maxNs));

    private final RunSession session;
    private final ObjectProperty<ResultTable<RangeTotals.Name>> table = new SimpleObjectProperty<>(tableOf(List.of()));
    private final StringProperty summary = new SimpleStringProperty("");

    public TotalsViewModel(RunSession session) {
        this.session = session;
        LatestQueryRunner totalling = session.latestQueryRunner();
        session.range.subscribe((before, now) -> now.ifPresentOrElse(
                range -> totalling.submit(
                        progress -> RangeTotals.of(range.lanes().apply(progress), range.span(), progress), totals -> {
                            table.set(tableOf(totals.names()));
                            summary.set(WindowText.get(
                                    "totals.summary",
                                    Units.duration(range.span().durationNs()),
                                    totals.count(),
                                    Units.duration(totals.coveredNs()),
                                    Units.duration(totals.summedNs())));
                        }),
                () -> {
                    totalling.cancel();
                    table.set(tableOf(List.of()));
                    summary.set("");
                }));
    }

    public ObservableValue<ResultTable<RangeTotals.Name>> table() {
        return table;
    }

    public ObservableValue<String> summary() {
        return summary;
    }

    /** Goes to the longest slice of that name in the range. */
    void showLongest(RangeTotals.Name name) {
        session.range
                .get()
                .ifPresent(range -> session.select(
                        () -> RangeTotals.longest(range.lanes().apply(Progress.NONE), range.span(), name.name())
                                .map(found -> session.capture(found.capture()).focusOn(found.slice())),
                        RunSession.Move.SCROLL));
    }

    private static ResultTable<RangeTotals.Name> tableOf(List<RangeTotals.Name> names) {
        return ResultTable.of(COLUMNS, names);
    }
}
