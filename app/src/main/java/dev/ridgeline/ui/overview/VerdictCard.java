package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.Advice;
import dev.ridgeline.model.Units;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Widgets;
import java.util.Locale;
import javafx.scene.layout.VBox;

/** What a change of fusion split can do, with the way to the step that shows it. */
final class VerdictCard extends VBox {
    VerdictCard(RunSession session, Summary summary) {
        super(6);
        setId("verdict");
        getStyleClass().addAll("section", "answer");
        Widgets.follow(session.advice(), known -> {
            getChildren()
                    .setAll(Widgets.paragraph(
                            known.map(VerdictCard::headline).orElse(Messages.get("verdict.pending")),
                            Styles.TEXT_BOLD));
            known.ifPresent(advice -> {
                getChildren().add(Widgets.paragraph(advice.explanation(), Styles.TEXT_MUTED));
                summary.worstTail()
                        .ifPresent(step -> getChildren()
                                .add(Widgets.link(
                                        Messages.get("verdict.show", session.titleOf(step)),
                                        () -> session.revealStep(step))));
            });
        });
    }

    private static String headline(Advice advice) {
        return Messages.get(
                "verdict." + requireNonNull(advice.verdict()).name().toLowerCase(Locale.ROOT),
                Units.duration(requireNonNullElse(advice.gainNs(), 0L)),
                Units.duration(requireNonNullElse(advice.measuredTailNs(), 0L)));
    }
}
