package dev.ridgeline.ui.search;

import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The earliest matches as a table. */
public final class SearchResultsView extends BorderPane {
    public SearchResultsView(SearchViewModel model, WindowServices services) {
        ResultTableView<SearchResults.Row> table = new ResultTableView<>(services, "matches");
        table.setOnChosen(row -> model.choose(row, RunSession.Move.SCROLL));
        table.setOnActivated(row -> model.choose(row, RunSession.Move.ZOOM));
        Label summary = new Label();
        HBox head = Widgets.row(8, summary, Widgets.spacer(), table.tools());
        head.getStyleClass().add("panel-head");
        Widgets.showIf(head, model.table().map(shown -> !shown.rows().isEmpty()));
        model.table().subscribe(shown -> {
            table.show(shown);
            summary.setText(WindowText.get(
                    model.count() > SearchViewModel.LISTED ? "search.listedFirst" : "search.listed",
                    model.count(),
                    SearchViewModel.LISTED));
        });
        Stream.of(model.fault(), model.status())
                .forEach(input -> input.subscribe(changed -> {
                    String fault = model.fault().getValue();
                    table.setPlaceholder(Widgets.placeholderWithText(
                            Feather.SEARCH,
                            !fault.isEmpty()
                                    ? fault
                                    : WindowText.get(model.text.get().isEmpty() ? "search.empty" : "search.none")));
                }));
        model.focus()
                .subscribe((before, now) ->
                        table.mark(row -> now.filter(focus -> row.hit().slice().equals(focus.slice()))
                                .isPresent()));
        setTop(head);
        setCenter(table);
    }
}
