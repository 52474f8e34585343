package dev.ridgeline.ui.overview;

import atlantafx.base.theme.Styles;
import dev.ridgeline.analysis.memory.MemoryMoment;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The headline figures. Each leads to the view that explains it. */
final class FigureTiles extends HBox {
    private static final int MOST = 5;
    private final Consumer<String> show;

    /** @param peak that of the fullest capture, once it is known */
    FigureTiles(RunOverview summary, ObservableValue<Optional<MemoryMoment>> peak, Consumer<String> show) {
        super(12);
        this.show = show;
        setId("figures");
        boolean hasMemory = summary.contents().hasAllocations();
        summary.mainRole().map(summary::ofRole).orElse(summary).figures().stream()
                .limit(hasMemory ? MOST - 1 : MOST)
                .forEach(figure -> {
                    Long ns = figure.ns();
                    add(
                            figure.title(),
                            Widgets.label(ns == null ? "–" : Units.roughDuration(ns)),
                            Widgets.label(ns == null ? WindowText.get("overview.unknown") : figure.note()),
                            figure.view());
                });
        if (hasMemory) {
            Label value = new Label();
            Label note = new Label();
            peak.subscribe(known -> {
                value.setText(known.map(MemoryMoment::allocatedBytes)
                        .map(Units::bytes)
                        .orElse("–"));
                note.setText(known.map(MemoryMoment::reservedBytes)
                        .map(bytes -> WindowText.get("overview.reserved", Units.bytes(bytes)))
                        .orElse(""));
            });
            add(WindowText.get("overview.peak"), value, note, "MEMORY");
        }
    }

    private void add(String title, Label value, Label note, String view) {
        value.getStyleClass().add("figure");
        note.getStyleClass().addAll(Styles.TEXT_SMALL, Styles.TEXT_MUTED);
        Button tile = new Button(null, new VBox(1, Widgets.label(title, Styles.TEXT_SMALL), value, note));
        tile.setId("figure-" + view.toLowerCase(Locale.ROOT));
        tile.getStyleClass().setAll("section", "tile");
        tile.setAccessibleText(title);
        tile.setOnAction(event -> show.accept(view));
        tile.setPrefWidth(1);
        tile.setMinWidth(0);
        tile.setMaxWidth(320);
        setHgrow(tile, Priority.ALWAYS);
        getChildren().add(tile);
    }
}
