package dev.ridgeline.ui.widgets;

import atlantafx.base.theme.Styles;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.theme.Theme;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.TextAlignment;
import javafx.util.Duration;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls that look the same everywhere. */
public final class Widgets {
    private Widgets() {}

    /** The key gives the tooltip, and is the button's id. */
    public static Button iconButton(Ikon icon, String key, Runnable action) {
        Button button = new Button(null, new FontIcon(icon));
        button.getStyleClass().addAll(Styles.BUTTON_ICON, Styles.FLAT, "tool");
        button.setTooltip(new Tooltip(WindowText.get(key)));
        button.setAccessibleText(WindowText.get(key));

        return finish(button, key, action);
    }

    public static Button button(@Nullable Ikon icon, String key, Runnable action) {
        return finish(new Button(WindowText.get(key), icon == null ? null : new FontIcon(icon)), key, action);
    }

    public static MenuItem item(String key, Runnable action) {
        MenuItem item = namedItem(WindowText.get(key), action);
        item.setId(idOf(key));
        return item;
    }

    /** For a user's text, in which an underscore is no mnemonic. */
    public static MenuItem namedItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static Label label(String text, String... styles) {
        Label label = new Label(text);
        label.getStyleClass().addAll(styles);
        return label;
    }

    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** It wraps, comes soon, and stays long enough to be read. */
    public static Tooltip tooltip(String text) {
        Tooltip tip = new Tooltip(text);
        tip.setWrapText(true);
        tip.setMaxWidth(460);
        tip.setShowDelay(Duration.millis(400));
        tip.setShowDuration(Duration.minutes(1));
        return tip;
    }

    /** A line that opens to more, which is made when it is first opened. */
    public static VBox fold(String id, ToggleButton head, Node line, Supplier<Node> content) {
        FontIcon arrow = new FontIcon();
        head.setId(id);
        head.setGraphic(arrow);
        head.setMnemonicParsing(false);
        head.setMinWidth(Region.USE_PREF_SIZE);
        head.getStyleClass().setAll("fold");
        VBox fold = new VBox(4, line);
        Supplier<Node> made = new Lazy<>(content);
        head.selectedProperty().subscribe(isOpen -> {
            arrow.setIconCode(isOpen ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
            fold.getChildren().remove(1, fold.getChildren().size());
            if (isOpen) {
                fold.getChildren().add(made.get());
            }
        });
        return fold;
    }

    public static VBox fold(String id, String title, Supplier<Node> content) {
        ToggleButton head = new ToggleButton(title);
        return fold(id, head, head, content);
    }

    /** Text that can be selected, such as a command to run. */
    public static Node copyable(String text) {
        TextArea area = new TextArea(text);
        area.setEditable(false);
        area.setWrapText(true);
        area.setPrefSize(620, 140);
        return area;
    }

    /** It takes the room that its row has left. The key gives the prompt, and is the field's id. */
    public static TextField field(String key) {
        TextField field = new TextField();
        field.setId(idOf(key));
        field.setPromptText(WindowText.get(key));
        field.setAccessibleText(WindowText.get(key));
        HBox.setHgrow(field, Priority.ALWAYS);
        return field;
    }

    /** Read-only text in a fixed font. */
    public static TextArea code(String id, int rows) {
        TextArea area = new TextArea();
        area.setId(id);
        area.setEditable(false);
        area.setWrapText(true);
        area.setPrefRowCount(rows);
        area.setMinHeight(Region.USE_PREF_SIZE);
        area.getStyleClass().add("code");
        return area;
    }

    /** The first value is chosen. */
    public static <T> ComboBox<T> choice(String id, List<T> values, Function<T, String> wordOf) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(values));
        box.setId(id);
        box.getStyleClass().add("compact-choice");
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : wordOf.apply(value);
            }

            @Override
            public T fromString(String word) {
                return values.stream()
                        .filter(value -> wordOf.apply(value).equals(word))
                        .findFirst()
                        .orElseThrow();
            }
        });
        box.getSelectionModel().selectFirst();
        return box;
    }

    /** What was chosen stays so if it is still there; otherwise the first is. */
    public static <T> void offer(ComboBox<T> box, List<T> values) {
        if (!box.getItems().equals(values)) {
            T chosen = box.getValue();
            box.getItems().setAll(values);
            box.setValue(chosen != null && values.contains(chosen) ? chosen : values.get(0));
        }
    }

    /** Side by side, in equal widths. */
    public static HBox columns(Node... nodes) {
        for (Node node : nodes) {
            HBox.setHgrow(node, Priority.ALWAYS);
            ((Region) node).setPrefWidth(1);
            ((Region) node).setMinWidth(0);
        }
        return new HBox(12, nodes);
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> {
            link.setVisited(false);
            action.run();
        });
        return link;
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    public static HBox row(double spacing, Node... nodes) {
        HBox row = new HBox(spacing, nodes);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** What a view says in place of being blank. */
    public static VBox placeholder(Ikon icon, String key, Object... values) {
        return placeholderWithText(icon, WindowText.get(key, values));
    }

    public static VBox placeholderWithText(Ikon icon, String text) {
        Label words = paragraph(text, Styles.TEXT_MUTED);
        words.setTextAlignment(TextAlignment.CENTER);
        words.setMaxWidth(620);
        words.setAlignment(Pos.CENTER);
        VBox box = new VBox(8, new FontIcon(icon), words);
        box.getStyleClass().add("empty");
        return box;
    }

    public static Label swatch(Palette colour, String key) {
        return namedSwatch(colour, WindowText.get(key));
    }

    public static Label namedSwatch(Palette colour, String name) {
        Rectangle square = new Rectangle(10, 10, colour.paint());
        Theme.onChange(square, () -> square.setFill(colour.paint()));
        Label label = new Label(name, square);
        label.getStyleClass().add(Styles.TEXT_SMALL);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    /** A titled part of a page. */
    public static VBox card(Node title, Node content, Node... tools) {
        title.getStyleClass().add(Styles.TEXT_BOLD);
        HBox head = row(12, title, spacer());
        head.getChildren().addAll(tools);
        VBox.setVgrow(content, Priority.ALWAYS);
        VBox card = new VBox(8, head, content);
        card.getStyleClass().add("section");
        return card;
    }

    public static VBox card(String key, Node content, Node... tools) {
        return card(new Label(WindowText.get(key)), content, tools);
    }

    /** The head of a page that is no view of a run. */
    public static HBox titleBar(String key, Node... tools) {
        HBox bar = row(8, label(WindowText.get(key), Styles.TITLE_4), spacer());
        bar.getChildren().addAll(tools);
        bar.getStyleClass().add("title-bar");
        return bar;
    }

    public static ScrollPane page(Node... parts) {
        VBox content = new VBox(12, parts);
        content.getStyleClass().add("page");
        ScrollPane page = new ScrollPane(content);
        page.setFitToWidth(true);
        return page;
    }

    /** Says that it is being worked out until the value is there. */
    public static <T> StackPane onceKnown(ObservableValue<Optional<T>> value, Function<T, Node> nodeOf) {
        StackPane pane = new StackPane();
        value.subscribe(now -> pane.getChildren()
                .setAll(now.map(nodeOf).orElseGet(() -> placeholder(Feather.LOADER, "status.working"))));
        return pane;
    }

    public static void showIf(Node node, ObservableValue<Boolean> condition) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    private static Button finish(Button button, String key, Runnable action) {
        button.setId(idOf(key));
        button.setOnAction(event -> action.run());
        return button;
    }

    private static String idOf(String key) {
        return key.replace('.', '-');
    }
}
