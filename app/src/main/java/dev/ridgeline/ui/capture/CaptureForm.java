package dev.ridgeline.ui.capture;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.capture.settings.ValueFormat;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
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
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The cards of the target and of the settings. */
final class CaptureForm {
    private static final double LABELS = 128;

    private CaptureForm() {}

    static Node target(CaptureViewModel model, Dialogs dialogs) {
        VBox fields = new VBox(
                6,
                line(WindowText.get("site.hosts"), text("site-hosts", model.hosts, WindowText.get("site.hostsHint"))),
                line(WindowText.get("site.prefix"), text("site-prefix", model.prefix, "docker exec -i NAME")),
                line(WindowText.get("site.cann"), text("site-cann", model.cann, WindowText.get("site.cannHint"))),
                line(WindowText.get("site.config"), text("site-config", model.sshConfig, "~/.ssh/config")),
                faultOf("target-fault", model.targetFault));
        return Widgets.card(
                "capture.target", fields, shelf("targets", model.targets, model::site, model::use, dialogs));
    }

    static Node settings(CaptureViewModel model, Dialogs dialogs) {
        ComboBox<CaptureMethod> method = Widgets.choice("capture-way", List.of(CaptureMethod.values()), WindowText::of);
        method.valueProperty().bindBidirectional(model.method);
        Label needs = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        needs.textProperty().bind(model.method.map(chosen -> WindowText.get("needs." + chosen.word())));
        VBox fields = new VBox(
                6, line(WindowText.get("capture.way"), method), needs, faultOf("settings-fault", model.settingsFault));
        for (CaptureSetting setting : CaptureSetting.values()) {
            Node field = fieldOf(setting, model);
            Widgets.showIf(field, model.method.map(setting::appliesTo));
            fields.getChildren().add(field);
        }
        return Widgets.card(
                "capture.settings",
                fields,
                shelf(
                        "profiles",
                        model.profiles,
                        () -> SavedProfiles.Profile.of(model.request.get()),
                        model::use,
                        dialogs));
    }

    private static Node fieldOf(CaptureSetting setting, CaptureViewModel model) {
        String id = "setting-" + setting.name().toLowerCase(Locale.ROOT);
        StringProperty value = model.valueOf(setting);
        ObservableValue<String> fallback = model.request.map(request -> request.fallback(setting));
        javafx.scene.control.Control input;
        if (setting.format.equals(ValueFormat.SWITCH)) {
            CheckBox box = new CheckBox();
            box.setId(id);
            model.request.subscribe(request -> box.setSelected(request.has(setting)));
            box.setOnAction(event -> value.set(String.valueOf(box.isSelected())));
            input = box;
        } else if (setting.format.choices().isEmpty()) {
            TextField field = text(id, value, "");
            field.promptTextProperty().bind(fallback);
            input = field;
        } else {
            ComboBox<String> box = Widgets.choice(
                    id,
                    Stream.concat(Stream.of(""), setting.format.choices().stream())
                            .toList(),
                    word -> word.isEmpty()
                            ? WindowText.get("capture.default")
                            : setting == CaptureSetting.PRESET ? WindowText.get("preset." + word) : word);
            box.valueProperty().bindBidirectional(value);
            box.setButtonCell(new ListCell<>() {
                {
                    fallback.subscribe((before, now) -> updateItem(getItem(), isEmpty()));
                }

                @Override
                protected void updateItem(@Nullable String word, boolean empty) {
                    super.updateItem(word, empty);
                    setText(
                            "".equals(word) && !fallback.getValue().isEmpty()
                                    ? WindowText.get("capture.defaultIs", fallback.getValue())
                                    : box.getConverter().toString(word));
                }
            });
            input = box;
        }
        input.setTooltip(new Tooltip(setting.title() + "\n" + WindowText.of(setting.help())));
        ObservableValue<String> fault =
                model.request.map(request -> WindowText.of(request.faults().getOrDefault(setting, Message.EMPTY)));
        Label error = Widgets.paragraph("", Styles.DANGER, Styles.TEXT_SMALL);
        error.textProperty()
                .bind(fault.map(text -> value.get().isBlank()
                        ? WindowText.get("capture.needed")
                        : WindowText.of(Message.of(
                                "common.sentence", Message.of("common.subject", WindowText.of(setting), text)))));
        error.setPadding(new Insets(0, 0, 4, LABELS + 8));
        fault.subscribe(text -> input.pseudoClassStateChanged(Styles.STATE_DANGER, !text.isEmpty()));
        Widgets.showIf(error, fault.map(text -> !text.isEmpty()));
        return new VBox(2, line(WindowText.of(setting), input), error);
    }

    private static Node faultOf(String id, ObservableValue<String> fault) {
        Label error = Widgets.paragraph("", Styles.DANGER, Styles.TEXT_SMALL);
        error.setId(id);
        error.textProperty().bind(fault);
        Widgets.showIf(error, fault.map(text -> !text.isEmpty()));
        return error;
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

    private static <T> Node shelf(
            String id, SavedProfiles<T> savedProfiles, Supplier<T> current, Consumer<T> use, Dialogs dialogs) {
        ComboBox<String> saved = new ComboBox<>(savedProfiles.names);
        saved.setId(id + "-saved");
        saved.getStyleClass().add("compact-choice");
        saved.setPromptText(WindowText.get("capture.saved"));
        saved.setPrefWidth(150);
        saved.valueProperty()
                .subscribe((before, now) -> Optional.ofNullable(now)
                        .flatMap(savedProfiles::find)
                        .filter(value -> !value.equals(current.get()))
                        .ifPresent(use));
        Button save = Widgets.iconButton(Feather.SAVE, "capture.save", () -> {
            T value = current.get();
            dialogs.askName(
                    WindowText.get("capture.save"),
                    requireNonNullElse(saved.getValue(), ""),
                    name -> savedProfiles.save(name, value, () -> saved.setValue(name)));
        });
        Button remove = Widgets.iconButton(Feather.TRASH_2, "capture.remove", () -> {
            savedProfiles.remove(saved.getValue());
            saved.setValue(null);
        });
        save.setId(id + "-save");
        remove.setId(id + "-remove");
        remove.disableProperty().bind(saved.valueProperty().isNull());
        return Widgets.row(2, saved, save, remove);
    }
}
