package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The setting to paste. It shows only if another fusion split gains something. */
final class FusionGainCard extends VBox {
    FusionGainCard(RunSession session, WindowServices services, Runnable showFusion) {
        super(6);
        setId("fusion-gain");
        getStyleClass().addAll("section", "answer");
        ObjectProperty<Optional<FusionResult>> exported = new SimpleObjectProperty<>(Optional.empty());
        Widgets.showIf(this, exported.map(Optional::isPresent));
        session.background.run(() -> exportOf(session.facts().advice()), exported::set);
        exported.subscribe(known -> known.ifPresent(advice -> {
            String setting = WindowText.of(requireNonNull(advice.setting()));
            Button copy = Widgets.button(Feather.COPY, "fusion.copy", () -> {
                Widgets.copy(setting);
                services.status().accept(WindowText.get("fusion.copied"));
            });
            copy.setId("gain-copy");
            copy.getStyleClass().add("compact");
            Label code = Widgets.paragraph(setting, "code");
            getChildren()
                    .setAll(
                            Widgets.row(
                                    12,
                                    Widgets.label(
                                            WindowText.get(
                                                    "overview.paste",
                                                    Units.roughDuration(advice.stepGainNs()),
                                                    WindowText.of(advice.likelyTarget())),
                                            Styles.TEXT_BOLD),
                                    Widgets.spacer(),
                                    Widgets.link(WindowText.get("overview.otherSettings"), showFusion),
                                    copy),
                            code);
        }));
    }

    private static Optional<FusionResult> exportOf(FusionResult advice) {
        try {
            return Optional.of(advice)
                    .filter(each -> each.verdict() == Verdict.IMPROVES)
                    .map(each -> each.exportedTo(each.likelyTarget(), BucketLimits.NONE));
        } catch (RidgelineException toldInTheFusionView) {
            return Optional.empty();
        }
    }
}
