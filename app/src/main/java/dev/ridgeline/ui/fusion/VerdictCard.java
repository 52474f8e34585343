package dev.ridgeline.ui.fusion;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Locale;
import javafx.scene.layout.VBox;

/** What a change of fusion split can do, with the way to the step that shows it. */
final class VerdictCard extends VBox {
    VerdictCard(RunSession session) {
        super(6);
        setId("verdict");
        getStyleClass().addAll("section", "answer");
        session.advice().subscribe(known -> {
            getChildren()
                    .setAll(Widgets.paragraph(
                            known.map(VerdictCard::headline).orElse(WindowText.get("verdict.pending")),
                            Styles.TEXT_BOLD));
            known.ifPresent(advice -> {
                getChildren().add(Widgets.paragraph(WindowText.of(advice.text()), Styles.TEXT_MUTED));
                session.advisedStep()
                        .ifPresent(step -> getChildren()
                                .add(Widgets.link(
                                        WindowText.get("verdict.show", session.titleOf(step)),
                                        session::revealAdvisedStep)));
            });
        });
    }

    private static String headline(FusionResult advice) {
        Verdict verdict = advice.verdict();
        return verdict == null
                ? WindowText.get("verdict.failed")
                : WindowText.get(
                        "verdict." + verdict.name().toLowerCase(Locale.ROOT),
                        Units.roughDuration(requireNonNullElse(advice.gainNs(), 0L)));
    }
}
