package dev.ridgeline.ui.shell;

import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.search.SearchBar;
import dev.ridgeline.ui.timeline.TimelineView;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** A timeline and nothing else, since a figure of a part of a recording would be wrong. */
final class PreviewPage extends BorderPane {
    PreviewPage(RunViewModels preview, WindowServices services) {
        setId("preview");
        SearchBar search = new SearchBar(
                preview.search,
                direction -> preview.search.step(
                        direction, preview.timeline.camera.view().startNs()),
                this::requestFocus);
        TimelineView timeline =
                new TimelineView(preview.timeline, preview.markers.markers, services.dialogs(), search, List.of());
        Node notice = NotesView.line(Feather.LOADER, WindowText.get("imports.preview"));
        setMargin(notice, new Insets(8, 12, 8, 12));
        setTop(notice);
        setCenter(timeline);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (!(event.getTarget() instanceof TextInputControl) && timeline.handle(event)) {
                event.consume();
            }
        });
    }
}
