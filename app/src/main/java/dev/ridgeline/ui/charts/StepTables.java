package dev.ridgeline.ui.charts;

import dev.ridgeline.export.ResultTable;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.support.Desk;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.ResultTableView;
import dev.ridgeline.ui.support.Widgets;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tables with a row for each step, which share the chosen step with the charts. */
public final class StepTables {
    private StepTables() {}

    public static <T> ResultTableView<StepRow<T>> of(
            RunSession session, Desk desk, String name, ResultTable<StepRow<T>> rows) {
        ResultTableView<StepRow<T>> table = new ResultTableView<>(desk, name);
        table.fitHeight(1, 10);
        table.show(rows);
        table.setOnChosen(row -> session.chooseStep(StepRef.of(row)));
        table.setOnActivated(row -> session.revealStep(StepRef.of(row)));
        Widgets.follow(session.step(), step -> step.ifPresent(chosen -> table.mark(chosen::is)));
        return table;
    }

    /** What an axis calls the step. */
    public static String labelOf(StepRow<?> row) {
        String label = Stream.of(row.step() == null ? null : Messages.get("chart.step", row.step()), row.role())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return label.isEmpty() ? Messages.get("chart.wholeCapture") : label;
    }
}
