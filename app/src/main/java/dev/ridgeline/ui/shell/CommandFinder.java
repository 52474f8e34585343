package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.ridgeline.bridge.PlaceLink;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Finds a view, a command of the menus or of the view on show, a run or a rank by some of its words, and follows a pasted link. */
final class CommandFinder extends VBox {
    private static final int MOST_SHOWN = 100;

    private record Choice(String title, String detail, Runnable action) {
        boolean has(List<String> words) {
            return words.stream().allMatch((title + " " + detail).toLowerCase(Locale.ROOT)::contains);
        }

        int placeFor(String typed) {
            int at = title.toLowerCase(Locale.ROOT).indexOf(typed);
            return at < 0 ? 2 : Math.min(1, at);
        }
    }

    private final ShellViewModel model;
    private final Dialogs dialogs;
    private final List<Choice> choices = new ArrayList<>();
    private final ListView<Choice> list = new ListView<>();

    private CommandFinder(ShellViewModel model, Dialogs dialogs) {
        super(8);
        this.model = model;
        this.dialogs = dialogs;
    }

    /** @param page whose buttons are offered too */
    static void show(ShellViewModel model, Dialogs dialogs, MenuBar menus, Node page) {
        CommandFinder finder = new CommandFinder(model, dialogs);
        model.openRun()
                .getValue()
                .ifPresent(open -> Arrays.stream(RunViewKind.values())
                        .forEach(view -> finder.choices.add(new Choice(
                                WindowText.of(view),
                                model.lackOf(view).orElse(view.purpose()),
                                () -> model.show(view)))));
        menus.getMenus().forEach(finder::addItemsOf);
        finder.addButtonsUnder(page);
        model.runs.forEach(run -> finder.choices.add(new Choice(
                run.name(), WindowText.get("find.run") + " · " + run.source(), () -> model.open(run.name()))));
        model.openRun()
                .getValue()
                .ifPresent(open -> open.session.ranks.forEach(rank -> finder.choices.add(new Choice(
                        rank.title(),
                        open.session.run.name(),
                        () -> model.open(open.session.run.name(), rank.key())))));
        finder.present();
    }

    private void present() {
        TextField field = Widgets.field("find.prompt");
        field.textProperty().subscribe(this::offer);
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            int move = event.getCode() == KeyCode.DOWN ? 1 : event.getCode() == KeyCode.UP ? -1 : 0;
            if (move != 0 && !list.getItems().isEmpty()) {
                int place = Math.floorMod(
                        list.getSelectionModel().getSelectedIndex() + move,
                        list.getItems().size());
                list.getSelectionModel().select(place);
                list.scrollTo(Math.max(0, place - 5));
                event.consume();
            } else if (event.getCode() == KeyCode.ENTER) {
                event.consume();
                follow();
            }
        });
        list.setId("find-choices");
        list.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
        list.setPrefSize(680, 340);
        list.setFocusTraversable(false);
        list.setPlaceholder(Widgets.label(WindowText.get("find.nothing"), Styles.TEXT_MUTED));
        list.setCellFactory(unused -> new ChoiceCell());
        list.setOnMouseClicked(event -> follow());
        getChildren().addAll(field, list);
        dialogs.showPlain(this);
        field.requestFocus();
    }

    /** What begins with the text comes first, and then what has it in its title. */
    private void offer(String text) {
        String typed = text.strip().toLowerCase(Locale.ROOT);
        List<String> words = List.of(typed.split("\\s+"));
        list.getItems()
                .setAll(PlaceLink.parse(text)
                        .map(link -> List.of(
                                new Choice(WindowText.get("find.link"), link.source(), () -> model.follow(link))))
                        .orElseGet(() -> choices.stream()
                                .filter(choice -> choice.has(words))
                                .sorted(Comparator.comparingInt(choice -> choice.placeFor(typed)))
                                .limit(MOST_SHOWN)
                                .toList()));
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
    }

    private void follow() {
        Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(choice -> {
            dialogs.hide(true);
            choice.action.run();
        });
    }

    private void addItemsOf(Menu menu) {
        for (MenuItem item : menu.getItems()) {
            if (item instanceof Menu inner) {
                addItemsOf(inner);
            } else if (item.getOnAction() != null && !item.isDisable()) {
                add(
                        item.getText(),
                        menu.getText()
                                + (item.getAccelerator() == null
                                        ? ""
                                        : " · " + item.getAccelerator().getDisplayText()),
                        () -> {
                            if (item instanceof CheckMenuItem check) {
                                check.setSelected(!check.isSelected());
                            }
                            item.fire();
                        });
            }
        }
    }

    private void addButtonsUnder(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return;
        }
        if (node instanceof Button button) {
            add(
                    requireNonNullElse(button.getAccessibleText(), button.getText()),
                    WindowText.get("find.here"),
                    button::fire);
        } else if (node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(this::addButtonsUnder);
        }
    }

    private void add(@Nullable String title, String detail, Runnable action) {
        if (title != null && !title.isBlank() && choices.stream().noneMatch(known -> known.title.equals(title))) {
            choices.add(new Choice(title, detail, action));
        }
    }

    private static final class ChoiceCell extends ListCell<Choice> {
        ChoiceCell() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            if (choice == null || empty) {
                setGraphic(null);
                return;
            }
            Label title = Widgets.label(TextFitting.fit(choice.title, 70));
            title.setMinWidth(USE_PREF_SIZE);
            setGraphic(Widgets.row(12, title, Widgets.label(choice.detail, Styles.TEXT_MUTED, Styles.TEXT_SMALL)));
        }
    }
}
