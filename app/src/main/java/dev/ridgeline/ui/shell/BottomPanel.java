package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.ui.details.DetailsView;
import dev.ridgeline.ui.details.TotalsView;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.markers.MarkersView;
import dev.ridgeline.ui.overview.NotesView;
import dev.ridgeline.ui.search.SearchResultsView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;

/** The tabs under the timeline. The one that has news comes forward. */
final class BottomPanel extends TabPane {
    private final Tab matches;
    private final Tab markers;

    BottomPanel(RunViewModels open, WindowServices services) {
        setId("panel");
        setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
        getStyleClass().add(Styles.DENSE);
        setMinHeight(80);
        Tab details = add("details", new DetailsView(open.session));
        Tab totals = add("selection", new TotalsView(open.totals, services));
        matches = add("matches", new SearchResultsView(open.search, services));
        markers = add(
                "markers",
                Widgets.columns(
                        new MarkersView(open.markers, services.dialogs()),
                        MarkersView.notesOf(open.markers, "run-notes")));
        Tab notes = add("notes", new NotesView(open.summary));
        notes.textProperty()
                .bind(open.summary.map(known -> WindowText.get("panel.notes")
                        + known.filter(run -> !run.notes().isEmpty())
                                .map(run -> " (" + run.notes().size() + ")")
                                .orElse("")));
        open.session.focus().subscribe((before, now) -> {
            // Somebody who is going through a table, or through matches, stays there.
            Node owner = getScene() == null ? null : getScene().getFocusOwner();
            if (now.isPresent()
                    && !(owner instanceof TextInputControl
                            || (owner instanceof TableView
                                    && Set.of("matches", "selection").contains(owner.getId())))) {
                getSelectionModel().select(details);
            }
        });
        open.session.range.subscribe(
                (before, now) -> now.ifPresent(range -> getSelectionModel().select(totals)));
        open.search.text.subscribe((before, now) -> {
            if (!now.isEmpty() || matches.isSelected()) {
                getSelectionModel().select(now.isEmpty() ? details : matches);
            }
        });
    }

    void showMarkers() {
        getSelectionModel().select(markers);
    }

    private Tab add(String name, Node content) {
        Tab tab = new Tab(WindowText.get("panel." + name), content);
        tab.setId("tab-" + name);
        getTabs().add(tab);
        return tab;
    }
}
