package dev.ridgeline.ui.search;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import it.unimi.dsi.fastutil.ints.IntConsumer;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The search field, with its count and its way through the matches. */
public final class SearchBar extends HBox {
    private final CustomTextField field = new CustomTextField();

    /** @param step goes to the next match, or for -1 to the one before */
    public SearchBar(SearchViewModel model, IntConsumer step, Runnable leave) {
        super(2);
        setAlignment(Pos.CENTER_RIGHT);
        Label status = Widgets.label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        status.setId("search-status");
        status.textProperty().bind(model.status());
        field.setId("search");
        field.getStyleClass().add("compact");
        field.setPrefWidth(200);
        field.setPromptText(WindowText.get("search.prompt"));
        field.setLeft(new FontIcon(Feather.SEARCH));
        status.setMinWidth(Region.USE_PREF_SIZE);
        status.setPadding(new Insets(0, 6, 0, 0));
        field.textProperty().bindBidirectional(model.text);
        model.fault().subscribe(fault -> field.pseudoClassStateChanged(Styles.STATE_DANGER, !fault.isEmpty()));
        field.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                step.accept(event.isShiftDown() ? -1 : 1);
            } else if (event.getCode() == KeyCode.ESCAPE) {
                field.clear();
                leave.run();
            }
        });
        ToggleButton expression = new ToggleButton(".*");
        expression.setId("search-expression");
        expression.getStyleClass().addAll(Styles.FLAT, "tool");

        expression.setTooltip(new Tooltip(WindowText.get("search.expression")));
        expression.selectedProperty().bindBidirectional(model.isExpression);
        getChildren()
                .addAll(
                        status,
                        field,
                        expression,
                        Widgets.iconButton(Feather.CHEVRON_UP, "search.previous", () -> step.accept(-1)),
                        Widgets.iconButton(Feather.CHEVRON_DOWN, "search.next", () -> step.accept(1)));
    }

    public void takeFocus() {
        field.requestFocus();
        field.selectAll();
    }
}
