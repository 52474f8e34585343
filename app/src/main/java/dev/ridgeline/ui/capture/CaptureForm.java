package dev.ridgeline.ui.capture;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.capture.settings.Form;
import dev.ridgeline.capture.settings.Setting;
import dev.ridgeline.capture.settings.Way;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Sheets;
import dev.ridgeline.ui.support.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The cards of the target and of the settings. */
final class CaptureForm {
    private static final double LABELS = 128;

    private CaptureForm() {}

    static Node target(CaptureViewModel model, Sheets sheets) {
        VBox fields = new VBox(
                6,
                line(Messages.get("site.hosts"), text("site-hosts", model.hosts, Messages.get("site.hostsHint"))),
                line(Messages.get("site.prefix"), text("site-prefix", model.prefix, "docker exec -i NAME")),
                line(Messages.get("site.cann"), text("site-cann", model.cann, Messages.get("site.cannHint"))),
                line(Messages.get("site.config"), text("site-config", model.sshConfig, "~/.ssh/config")));
        return Widgets.card("capture.target", fields, shelf("targets", model.targets, model::site, model::use, sheets));
    }

    static Node settings(CaptureViewModel model, Sheets sheets) {
        ComboBox<Way> way = Widgets.choice("capture-way", List.of(Way.values()), Messages::of);
        way.valueProperty().bindBidirectional(model.way);
        Label needs = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        needs.textProperty().bind(model.way.map(chosen -> Messages.get("needs." + chosen.word())));
        VBox fields = new VBox(6, line(Messages.get("capture.way"), way), needs);
        for (Setting setting : Setting.values()) {
            Node field = fieldOf(setting, model);
            Widgets.showIf(field, model.way.map(setting::appliesTo));
            fields.getChildren().add(field);
        }
        return Widgets.card(
                "capture.settings",
                fields,
                shelf("profiles", model.profiles, () -> Shelf.Profile.of(model.request.get()), model::use, sheets));
    }

    private static Node fieldOf(Setting setting, CaptureViewModel model) {
        String id = "setting-" + setting.name().toLowerCase(Locale.ROOT);
        StringProperty value = model.valueOf(setting);
        ObservableValue<String> fallback = model.request.map(request -> request.fallback(setting));
        javafx.scene.control.Control input;
        if (setting.form.equals(Form.SWITCH)) {
            CheckBox box = new CheckBox();
            box.setId(id);
            Widgets.follow(model.request, request -> box.setSelected(request.has(setting)));
            box.setOnAction(event -> value.set(String.valueOf(box.isSelected())));
            input = box;
        } else if (setting.form.choices().isEmpty()) {
            TextField field = text(id, value, "");
            field.promptTextProperty().bind(fallback);
            input = field;
        } else {
            ComboBox<String> box = Widgets.choice(
                    id,
                    Stream.concat(Stream.of(""), setting.form.choices().stream())
                            .toList(),
                    word -> word.isEmpty()
                            ? Messages.get("capture.default")
                            : setting == Setting.PRESET ? Messages.get("preset." + word) : word);
            box.valueProperty().bindBidirectional(value);
            input = box;
        }
        input.setTooltip(new Tooltip(setting.title() + "\n" + setting.help));
        ObservableValue<String> fault =
                model.request.map(request -> request.faults().getOrDefault(setting, ""));
        Label complaint = Widgets.paragraph("", Styles.DANGER, Styles.TEXT_SMALL);
        complaint
                .textProperty()
                .bind(fault.map(text -> value.get().isBlank()
                        ? Messages.get("capture.needed")
                        : Messages.of(setting) + " " + text + "."));
        complaint.setPadding(new Insets(0, 0, 0, LABELS + 8));
        Widgets.showIf(complaint, fault.map(text -> !text.isEmpty()));
        return new VBox(2, line(Messages.of(setting), input), complaint);
    }

    private static TextField text(String id, StringProperty value, String hint) {
        TextField field = new TextField();
        field.setId(id);
        field.setPromptText(hint);
        field.getStyleClass().add("compact");
        field.textProperty().bindBidirectional(value);
        return field;
    }

    private static Node line(String name, Region input) {
        Label label = new Label(name);
        label.setMinWidth(LABELS);
        label.setLabelFor(input);
        input.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(input, Priority.ALWAYS);
        return Widgets.row(8, label, input);
    }

    private static <T> Node shelf(String id, Shelf<T> shelf, Supplier<T> current, Consumer<T> use, Sheets sheets) {
        ComboBox<String> saved = new ComboBox<>(shelf.names);
        saved.setId(id + "-saved");
        saved.getStyleClass().add("compact-choice");
        saved.setPromptText(Messages.get("capture.saved"));
        saved.setPrefWidth(150);
        saved.valueProperty()
                .addListener((observed, before, now) -> Optional.ofNullable(now)
                        .flatMap(shelf::find)
                        .filter(value -> !value.equals(current.get()))
                        .ifPresent(use));
        Button save = Widgets.iconButton(Feather.SAVE, "capture.save", () -> {
            T value = current.get();
            sheets.askName(
                    Messages.get("capture.save"),
                    requireNonNullElse(saved.getValue(), ""),
                    name -> shelf.save(name, value, () -> saved.setValue(name)));
        });
        Button remove = Widgets.iconButton(Feather.TRASH_2, "capture.remove", () -> {
            shelf.remove(saved.getValue());
            saved.setValue(null);
        });
        save.setId(id + "-save");
        remove.setId(id + "-remove");
        remove.disableProperty().bind(saved.valueProperty().isNull());
        return Widgets.row(2, saved, save, remove);
    }
}
