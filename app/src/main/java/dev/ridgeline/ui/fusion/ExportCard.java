package dev.ridgeline.ui.fusion;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.fusion.FusionViewModel.Export;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The setting for the chosen framework, what it will really do, and the ways to keep it. */
final class ExportCard {
    private ExportCard() {}

    static Node of(FusionViewModel model, WindowServices services) {
        ComboBox<Framework> picker = Widgets.choice("fusion-target", List.of(Framework.values()), WindowText::of);
        picker.valueProperty().bindBidirectional(model.target);
        TextArea text = Widgets.code("setting", 4);
        Label formed = Widgets.paragraph("");
        formed.setId("formed");
        Label caveats = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        model.export()
                .subscribe(now -> now.ifPresent(export -> {
                    text.setText(export.text());
                    formed.setText(export.advice()
                            .plan(NamedPlan.EXPORTED)
                            .map(plan ->
                                    WindowText.get("fusion.formed", plan.ends().size(), Units.duration(plan.tailNs())))
                            .orElse(""));
                    caveats.setText(String.join(" ", export.caveats()));
                }));
        String run = model.session.run.name();
        HBox tools = Widgets.row(
                6,
                Widgets.button(Feather.COPY, "fusion.copy", () -> {
                    Widgets.copy(text.getText());
                    services.status().accept(WindowText.get("fusion.copied"));
                }),
                Widgets.button(
                        Feather.DOWNLOAD,
                        "fusion.saveFile",
                        () -> model.export()
                                .getValue()
                                .ifPresent(
                                        export -> services.save(run + "-fusion.md", file -> write(file, run, export)))),
                Widgets.button(
                        Feather.BOOKMARK,
                        "fusion.savePlan",
                        () -> services.dialogs()
                                .askName(
                                        WindowText.get("fusion.savePlan"),
                                        model.target.get().label(),
                                        name -> model.save(
                                                name,
                                                () -> services.status()
                                                        .accept(WindowText.get("fusion.planSaved", name))))));
        tools.getChildren().forEach(button -> button.getStyleClass().add("compact"));
        tools.disableProperty()
                .bind(model.export().map(export -> export.filter(Export::usable).isEmpty()));
        return Widgets.card("fusion.export", new VBox(6, text, formed, caveats), picker, tools);
    }

    /** The file's extension chooses between the whole recommendation and the setting alone. */
    private static void write(Path file, String run, Export export) throws IOException {
        TableFormat format = TableFormat.ofFile(file);
        Files.writeString(
                file,
                format == TableFormat.TABLE
                        ? export.text() + "\n"
                        : format.text(FusionTables.of(Map.of(run, export.advice())), WindowText.language()));
    }
}
