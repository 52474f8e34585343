package dev.ridgeline.ui.ops;

import dev.ridgeline.analysis.compare.SlowdownThreshold;
import dev.ridgeline.analysis.ops.OpRow;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.RunChoiceBox;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;

/** What chooses the files, the profile and the rows. */
final class OpControls {
    private OpControls() {}

    static String wordOf(Enum<?> constant) {
        return WindowText.of(Message.word(constant));
    }

    static Node bar(OperatorsViewModel model, ObservableList<StoredRun> runs, WindowServices services) {
        Button baseline = Widgets.button(
                Feather.COLUMNS,
                "ops.baseline",
                () -> model.compareWith(services.files().filesToOpen()));
        baseline.setMnemonicParsing(false);
        baseline.textProperty()
                .bind(model.baseline.map(now -> now.map(file -> WindowText.get(
                                "ops.against",
                                TextFitting.fitAroundMiddle(
                                        String.valueOf(file.path().getFileName()), 30)))
                        .orElse(WindowText.get("ops.baseline"))));
        baseline.disableProperty().bind(model.shown.map(Optional::isEmpty));
        Button drop = Widgets.iconButton(Feather.X, "ops.noBaseline", () -> model.baseline.set(Optional.empty()));
        Widgets.showIf(drop, model.baseline.map(Optional::isPresent));
        return Widgets.titleBar(
                "mainpage.operators",
                RunChoiceBox.of("ops-profile", runs, model.profile, "ops.noProfile"),
                Widgets.row(0, baseline, drop),
                Widgets.button(
                        Feather.FILE,
                        "ops.open",
                        () -> model.open(services.files().filesToOpen())));
    }

    static Node filters(OperatorsViewModel model) {
        TextField search = Widgets.field("ops.search");
        search.getStyleClass().add("compact");
        search.setPrefColumnCount(18);
        ComboBox<String> status =
                orAll(model, "ops.statuses", result -> result.status().name(), name -> wordOf(OpStatus.valueOf(name)));
        ComboBox<String> mode = orAll(model, "ops.modes", OpResult::mode, name -> name);
        ComboBox<String> operator =
                orAll(model, "ops.operators", result -> result.of().operator(), name -> name);
        ComboBox<String> chip = orAll(model, "ops.chips", result -> result.of().chip(), name -> name);
        model.filter.subscribe(now -> {
            search.setText(now.text());
            status.setValue(
                    now.statuses().stream().map(OpStatus::name).findFirst().orElse(""));
            Map.of(mode, now.modes(), operator, now.operators(), chip, now.chips())
                    .forEach((box, chosen) ->
                            box.setValue(chosen.stream().findFirst().orElse("")));
        });
        search.textProperty()
                .subscribe((before, text) -> model.filter.set(model.filter.get().withText(text)));
        onChoice(
                status,
                chosen -> model.filter.set(model.filter
                        .get()
                        .withStatuses(chosen.stream().map(OpStatus::valueOf).collect(Collectors.toSet()))));
        onChoice(mode, chosen -> model.filter.set(model.filter.get().withModes(chosen)));
        onChoice(operator, chosen -> model.filter.set(model.filter.get().withOperators(chosen)));
        onChoice(chip, chosen -> model.filter.set(model.filter.get().withChips(chosen)));
        return new FlowPane(8, 8, search, status, mode, operator, chip);
    }

    static Node thresholds(OperatorsViewModel model) {
        SlowdownThreshold first = model.threshold.get();
        return Widgets.row(
                6,
                new Label(WindowText.get("ops.threshold")),
                number(
                        "ops-share",
                        first.share() * 100,
                        percent -> model.threshold.set(new SlowdownThreshold(
                                percent / 100, model.threshold.get().leastNs()))),
                new Label("%"),
                number(
                        "ops-least",
                        (double) first.leastNs() / 1000,
                        micros -> model.threshold.set(
                                new SlowdownThreshold(model.threshold.get().share(), Math.round(micros * 1000)))),
                new Label("µs"));
    }

    private static TextField number(String id, double initial, DoubleConsumer changed) {
        TextField field = new TextField(new BigDecimal(initial)
                .round(MathContext.DECIMAL32)
                .stripTrailingZeros()
                .toPlainString());
        field.setId(id);
        field.setPrefColumnCount(3);
        field.getStyleClass().add("compact");
        field.setTextFormatter(new TextFormatter<>(
                change -> change.getControlNewText().matches("\\d{0,6}(\\.\\d{0,3})?") ? change : null));
        field.textProperty().subscribe((before, text) -> changed.accept(Double.parseDouble("0" + text)));
        return field;
    }

    private static void onChoice(ComboBox<String> box, Consumer<Set<String>> action) {
        box.valueProperty()
                .subscribe((before, now) -> Optional.ofNullable(now)
                        .ifPresent(name -> action.accept(name.isEmpty() ? Set.of() : Set.of(name))));
    }

    private static ComboBox<String> orAll(
            OperatorsViewModel model,
            String allKey,
            Function<OpResult, String> valueOf,
            Function<String, String> wordOf) {
        ComboBox<String> box = Widgets.choice(
                allKey.replace('.', '-'),
                List.of(""),
                value -> value.isEmpty() ? WindowText.get(allKey) : wordOf.apply(value));
        model.shown.subscribe(now -> now.ifPresent(shown -> Widgets.offer(
                box,
                Stream.concat(
                                Stream.of(""),
                                shown.whole().rows().stream()
                                        .map(OpRow::subject)
                                        .map(valueOf))
                        .distinct()
                        .sorted()
                        .toList())));
        return box;
    }
}
