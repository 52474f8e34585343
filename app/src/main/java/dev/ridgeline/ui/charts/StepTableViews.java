package dev.ridgeline.ui.charts;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tables with a row for each step, which share the chosen step with the charts. */
public final class StepTableViews {
    private StepTableViews() {}

    public static <T> ResultTableView<StepRow<T>> of(
            RunSession session, WindowServices services, String name, ResultTable<StepRow<T>> rows) {
        ResultTableView<StepRow<T>> table = new ResultTableView<>(services, name);
        table.fitHeight(1, 10);
        table.show(rows);
        table.setOnChosen(row -> session.chooseStep(StepRef.of(row)));
        table.setOnActivated(row -> session.revealStep(StepRef.of(row)));
        session.step().subscribe(step -> step.ifPresent(chosen -> table.mark(chosen::is)));
        return table;
    }

    /** What an axis calls the step. */
    public static String labelOf(StepRow<?> row) {
        String label = Stream.of(row.step() == null ? null : WindowText.get("chart.step", row.step()), row.role())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return label.isEmpty() ? WindowText.get("chart.wholeCapture") : label;
    }
}
