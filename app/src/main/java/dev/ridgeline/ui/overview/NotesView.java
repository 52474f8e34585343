package dev.ridgeline.ui.overview;

import dev.ridgeline.result.Warning;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the import and the analysis skipped, repaired or missed. */
public final class NotesView extends ScrollPane {
    private static final int MOST = 300;

    public NotesView(ObservableValue<Optional<RunOverview>> summary) {
        setId("notes");
        setFitToWidth(true);
        summary.subscribe(now -> {
            List<Warning> notes = now.map(RunOverview::notes).orElse(List.of());
            VBox lines = new VBox(
                    8,
                    notes.stream()
                            .limit(MOST)
                            .map(note -> line(Feather.INFO, WindowText.of(note)))
                            .toArray(Node[]::new));
            if (notes.size() > MOST) {
                lines.getChildren().add(new Label(WindowText.get("notes.more", notes.size() - MOST)));
            }
            lines.setPadding(new Insets(10, 14, 10, 14));
            setFitToHeight(notes.isEmpty());
            setContent(notes.isEmpty() ? Widgets.placeholder(Feather.CHECK_CIRCLE, "notes.empty") : lines);
        });
    }

    public static Label line(Ikon icon, String text) {
        Label line = Widgets.paragraph(text);
        line.setGraphic(new FontIcon(icon));
        line.setGraphicTextGap(8);
        return line;
    }

    /** Warnings at the top of a page. It takes no room while there is none. */
    public static Node notices(String id, ObservableValue<List<String>> texts) {
        VBox box = new VBox(6);
        box.setId(id);
        box.getStyleClass().addAll("section", "answer");
        texts.subscribe(now -> box.getChildren()
                .setAll(now.stream()
                        .map(text -> line(Feather.ALERT_TRIANGLE, text))
                        .toList()));
        Widgets.showIf(box, texts.map(now -> !now.isEmpty()));
        return box;
    }
}
