package dev.ridgeline.ui.whatif;

import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.whatif.Change;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The sliders and boxes of a change. They follow it when it is set from elsewhere. */
final class ChangeForm extends VBox {
    private static final double NAME_WIDTH = 190;
    private static final double VALUE_WIDTH = 76;
    private static final int USUAL_CAP_MB = 25;

    private final WhatIfViewModel model;
    private final VBox scalings = new VBox(4);
    private boolean isFollowing;

    ChangeForm(WhatIfViewModel model, WhatIfViewModel.Loaded loaded) {
        super(8);
        this.model = model;
        FlowPane removals = new FlowPane(
                16, 6, Stream.of(Change.Removal.values()).map(this::boxOf).toArray(Node[]::new));
        getChildren().addAll(removals, links(), caps(loaded.canResplit()), scalings, newScaling(loaded.kernels()));
        // A row that is being dragged must stay, so the rows are made anew only for other names.
        model.change
                .map(change -> change.scalings().stream()
                        .map(scaling -> List.of(scaling.pattern(), scaling.ranks()))
                        .toList())
                .subscribe(names -> scalings.getChildren()
                        .setAll(IntStream.range(0, names.size())
                                .mapToObj(this::scalingRow)
                                .toList()));
    }

    private Node boxOf(Change.Removal removal) {
        CheckBox box = new CheckBox(WindowText.get("whatif." + removal.word()));
        box.setId("whatif-" + removal.word());
        model.change.subscribe(now -> box.setSelected(now.removals().contains(removal)));
        box.setOnAction(event -> model.edit(now -> now.with(removal, box.isSelected())));
        return box;
    }

    private Node links() {
        Slider slider = slider(
                "whatif-links",
                -2,
                3,
                0.25,
                change -> Optional.of(log2(change.linkSpeed())),
                power -> model.edit(now -> now.withLinkSpeed(rounded(Math.pow(2, power)))));
        return row(new Label(WindowText.get("whatif.links")), slider, power -> "× " + rounded(Math.pow(2, power)));
    }

    private Node caps(boolean canResplit) {
        DoubleConsumer setCap = power ->
                model.edit(now -> now.withCaps(List.of((long) (rounded(Math.pow(2, power)) * Change.BYTES_PER_MB))));
        Slider slider = slider(
                "whatif-cap",
                -2,
                9,
                0.5,
                change -> change.bucketCapsBytes().stream()
                        .findFirst()
                        .map(bytes -> log2((double) bytes / Change.BYTES_PER_MB)),
                setCap);
        follow(() -> slider.setValue(log2(USUAL_CAP_MB)));
        CheckBox box = new CheckBox(WindowText.get("whatif.cap"));
        box.setId("whatif-resplit");
        model.change.subscribe(now -> box.setSelected(!now.bucketCapsBytes().isEmpty()));
        box.setOnAction(event -> {
            if (box.isSelected()) {
                setCap.accept(slider.getValue());
            } else {
                model.edit(now -> now.withCaps(List.of()));
            }
        });
        Node row = row(box, slider, power -> rounded(Math.pow(2, power)) + " MiB");
        row.setDisable(!canResplit);
        return row;
    }

    private Node scalingRow(int place) {
        Change.Scaling scaling = model.change.get().scalings().get(place);
        Label name = new Label(
                scaling.ranks().isEmpty()
                        ? scaling.pattern()
                        : WindowText.get(
                                "whatif.onRanks",
                                scaling.pattern(),
                                WindowText.of(Message.ranges(
                                        scaling.ranks().stream().sorted().toList()))));
        name.setMnemonicParsing(false);
        name.setTooltip(new Tooltip(name.getText()));
        Slider slider = slider(
                "whatif-scale-" + place,
                0,
                2,
                0.05,
                change -> change.scalings().stream().skip(place).findFirst().map(Change.Scaling::factor),
                share -> model.replaceScaling(
                        place, new Change.Scaling(scaling.pattern(), rounded(share), scaling.ranks())));
        HBox row = row(name, slider, Units::percent);
        row.getChildren().add(Widgets.iconButton(Feather.X, "whatif.remove", () -> model.replaceScaling(place, null)));
        return row;
    }

    private Node newScaling(List<String> kernels) {
        ComboBox<String> name = new ComboBox<>(FXCollections.observableArrayList(Lists.concat(kernels, List.of("*"))));
        name.setId("whatif-name");
        name.setEditable(true);
        name.setPromptText(WindowText.get("whatif.name"));
        name.setMaxWidth(Double.MAX_VALUE);
        name.setPrefWidth(NAME_WIDTH);
        HBox.setHgrow(name, Priority.ALWAYS);
        ComboBox<Set<Integer>> ranks = Widgets.choice(
                "whatif-rank",
                Stream.concat(
                                Stream.of(Set.<Integer>of()),
                                model.session.run.ranks().stream().map(Set::of))
                        .toList(),
                chosen -> chosen.stream()
                        .findFirst()
                        .map(rank -> WindowText.get("rank.title", rank))
                        .orElse(WindowText.get("kernels.allRanks")));
        Button add = Widgets.button(Feather.PLUS, "whatif.add", () -> {
            model.scale(name.getEditor().getText().strip(), ranks.getValue());
            name.getEditor().clear();
        });
        add.disableProperty().bind(name.getEditor().textProperty().map(String::isBlank));
        add.setMinWidth(USE_PREF_SIZE);
        return Widgets.row(8, name, ranks, add);
    }

    private Slider slider(
            String id,
            double least,
            double most,
            double step,
            Function<Change, Optional<Double>> valueOf,
            DoubleConsumer moved) {
        Slider slider = new Slider(least, most, least);
        slider.setId(id);
        slider.setBlockIncrement(step);
        slider.setMajorTickUnit(step);
        slider.setMinorTickCount(0);
        slider.setSnapToTicks(true);
        model.change.subscribe(now -> valueOf.apply(now)
                .filter(value -> !slider.isValueChanging())
                .ifPresent(value -> follow(() -> slider.setValue(value))));
        slider.valueProperty().subscribe((before, now) -> {
            if (!isFollowing) {
                moved.accept(now.doubleValue());
            }
        });
        return slider;
    }

    /** Moves a slider without changing the change. */
    private void follow(Runnable move) {
        isFollowing = true;
        move.run();
        isFollowing = false;
    }

    private static HBox row(Region name, Slider slider, DoubleFunction<String> wordOf) {
        Label value = new Label();
        value.textProperty().bind(slider.valueProperty().map(now -> wordOf.apply(now.doubleValue())));
        value.setMinWidth(VALUE_WIDTH);
        name.setMinWidth(NAME_WIDTH);
        name.setPrefWidth(NAME_WIDTH);
        HBox.setHgrow(slider, Priority.ALWAYS);
        return Widgets.row(8, name, slider, value);
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }

    /** To the digits that a label shows. */
    private static double rounded(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue();
    }
}
