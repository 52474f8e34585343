package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import dev.ridgeline.advice.Advice;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.Verdict;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Widgets;
import java.util.Locale;
import javafx.scene.layout.VBox;

/** What a change of fusion split can do, with the way to the step that shows it. */
public final class VerdictCard extends VBox {
    public VerdictCard(RunSession session) {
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
                session.advisedStep()
                        .ifPresent(step -> getChildren()
                                .add(Widgets.link(
                                        Messages.get("verdict.show", session.titleOf(step)),
                                        session::revealAdvisedStep)));
            });
        });
    }

    private static String headline(Advice advice) {
        Verdict verdict = advice.verdict();
        return verdict == null
                ? Messages.get("verdict.failed")
                : Messages.get(
                        "verdict." + verdict.name().toLowerCase(Locale.ROOT),
                        Units.duration(requireNonNullElse(advice.gainNs(), 0L)));
    }
}
