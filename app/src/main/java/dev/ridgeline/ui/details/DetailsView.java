package dev.ridgeline.ui.details;

import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectionDetails;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selection's facts, what it is linked to, and its arguments, side by side. */
public final class DetailsView extends ScrollPane {
    private static final int MAX_VALUE_CHARS = 20_000;
    private static final int MAX_ARGUMENTS = 200;

    private final RunSession session;

    public DetailsView(RunSession session) {
        this.session = session;
        setId("details");
        setFitToWidth(true);
        session.focus().subscribe(focus -> {
            setFitToHeight(focus.isEmpty());
            setContent(focus.map(chosen -> contentOf(chosen.details()))
                    .orElseGet(() -> Widgets.placeholder(Feather.MOUSE_POINTER, "details.empty")));
            setVvalue(0);
        });
    }

    private Node contentOf(SelectionDetails details) {
        GridPane facts = grid(details.facts());
        GridPane links = grid(List.of());
        links.setMinWidth(Region.USE_PREF_SIZE);
        links.setManaged(!details.related().isEmpty());
        for (SelectionDetails.Related related : details.related()) {
            Hyperlink link = Widgets.link(
                    TextFitting.fit(related.name(), 30), () -> session.select(related.slice(), RunSession.Move.SCROLL));
            link.setTooltip(new Tooltip(TextFitting.fit(related.name(), 200)));
            links.addRow(links.getRowCount(), nameOf(related.relation()), link);
        }
        facts.setMinWidth(Region.USE_PREF_SIZE);
        GridPane arguments = grid(details.arguments());
        arguments.setMinWidth(0);
        VBox content = new VBox(
                4,
                Widgets.row(
                        6,
                        Widgets.label(TextFitting.fit(details.title(), 400), Styles.TEXT_BOLD),
                        Widgets.iconButton(Feather.COPY, "details.copy", () -> Widgets.copy(details.asText()))),
                new HBox(28, facts, links, arguments));
        content.setPadding(new Insets(4, 14, 10, 14));
        return content;
    }

    private static GridPane grid(List<SelectionDetails.Entry> entries) {
        GridPane grid = new GridPane(14, 2);
        for (SelectionDetails.Entry entry : entries.subList(0, Math.min(MAX_ARGUMENTS, entries.size()))) {
            Label value = Widgets.paragraph(
                    entry.value().length() > MAX_VALUE_CHARS
                            ? entry.value().substring(0, MAX_VALUE_CHARS) + "…"
                            : entry.value());
            value.setMaxWidth(entry.value().contains("\n") ? Double.MAX_VALUE : 300);
            grid.addRow(grid.getRowCount(), nameOf(entry.name()), value);
        }
        return grid;
    }

    private static Label nameOf(String text) {
        Label name = Widgets.label(TextFitting.fit(text, 40), Styles.TEXT_MUTED);
        name.setMinWidth(Region.USE_PREF_SIZE);
        GridPane.setValignment(name, VPos.TOP);
        return name;
    }
}
