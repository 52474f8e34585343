package dev.ridgeline.ui.shell;

import dev.ridgeline.model.Lists;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The tabs of a run's views, under the questions that they answer. One that the run cannot fill is dimmed, and says why. */
final class ViewTabs extends FlowPane {
    private static final PseudoClass LACKING = PseudoClass.getPseudoClass("lacking");
    private final Map<RunViewKind, ToggleButton> tabs = new EnumMap<>(RunViewKind.class);

    ViewTabs(Consumer<RunViewKind> choose) {
        Lists.groupBy(List.of(RunViewKind.values()), view -> view.question).forEach((question, views) -> {
            VBox group = new VBox(
                    new Label(WindowText.of(question)),
                    new HBox(views.stream().map(view -> tabOf(view, choose)).toArray(Node[]::new)));
            group.getStyleClass().add("view-group");
            getChildren().add(group);
        });
    }

    void select(RunViewKind chosen) {
        tabs.forEach((view, tab) -> tab.setSelected(view == chosen));
    }

    void dim(Function<RunViewKind, Optional<String>> lackOf) {
        tabs.forEach((view, tab) -> {
            Optional<String> lack = lackOf.apply(view);
            tab.pseudoClassStateChanged(LACKING, lack.isPresent());
            tab.getTooltip().setText(lack.orElse(view.purpose()));
        });
    }

    private Node tabOf(RunViewKind view, Consumer<RunViewKind> choose) {
        ToggleButton tab = new ToggleButton(WindowText.of(view));
        tab.setId("view-" + view.word());
        tab.getStyleClass().setAll("view-tab");
        tab.setMinWidth(Region.USE_PREF_SIZE);
        tab.setTooltip(Widgets.tooltip(view.purpose()));
        tab.setOnAction(event -> choose.accept(view));
        tabs.put(view, tab);
        return tab;
    }
}
