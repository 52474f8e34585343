package dev.ridgeline.ui.widgets;

import atlantafx.base.controls.ModalPane;
import atlantafx.base.theme.Styles;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Dialogs that lie over the window's content. Escape closes them. */
public final class Dialogs extends ModalPane {
    private @Nullable Node focusedBefore;

    public Dialogs() {
        setInTransitionFactory(null);
        setOutTransitionFactory(null);
        displayProperty().subscribe((before, shown) -> {
            if (!shown && focusedBefore != null) {
                focusedBefore.requestFocus();
            }
        });
    }

    /** Shows content that needs no answer. */
    public void showInfo(String title, Node content) {
        Button close = Widgets.button(null, "sheet.close", () -> hide(true));
        present(title, content, close);
        close.requestFocus();
    }

    /** With no title and no button. */
    public void showPlain(Node content) {
        present(new VBox(content));
    }

    /** Returns the button that accepts. */
    public Button ask(String title, Node content, String acceptKey, Runnable accepted) {
        Button accept = Widgets.button(null, acceptKey, () -> {
            hide(true);
            accepted.run();
        });
        accept.setId("sheet-accept");
        accept.setDefaultButton(true);
        present(title, content, Widgets.button(null, "sheet.cancel", () -> hide(true)), accept);
        accept.requestFocus();
        return accept;
    }

    /** Asks before something that cannot be undone. */
    public void confirm(String title, String cost, String acceptKey, Runnable accepted) {
        Label warning = Widgets.paragraph(cost);
        warning.setPrefWidth(420);
        ask(title, warning, acceptKey, accepted).getStyleClass().add(Styles.DANGER);
    }

    public void askName(String title, String initial, Consumer<String> named) {
        TextField name = new TextField(initial);
        name.setId("sheet-name");
        name.setPrefColumnCount(30);
        Button accept =
                ask(title, name, "sheet.save", () -> named.accept(name.getText().strip()));
        accept.disableProperty().bind(name.textProperty().map(String::isBlank));
        name.requestFocus();
        name.selectAll();
    }

    private void present(String title, Node content, Button... buttons) {
        HBox actions = new HBox(8, buttons);
        actions.setAlignment(Pos.CENTER_RIGHT);
        present(new VBox(14, Widgets.label(title.replaceFirst("…$", ""), Styles.TITLE_4), content, actions));
    }

    private void present(VBox sheet) {
        sheet.setId("sheet");
        sheet.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        focusedBefore = isDisplay() ? focusedBefore : getScene().getFocusOwner();
        show(sheet);
        applyCss();
    }
}
