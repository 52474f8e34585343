package dev.ridgeline.ui.overview;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.tables.FindingTables;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.findings.Stake;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunFindings;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What costs most, each with its evidence, its remedy and the way to it; below, what is fine or cannot be told. */
final class FindingsCard extends VBox {
    private static final int STAKE_WIDTH = 104;

    private final RunSession session;

    FindingsCard(RunSession session) {
        this.session = session;
        setId("findings");
        getChildren().add(Widgets.card("findings.title", Widgets.onceKnown(session.diagnosis(), this::listOf)));
    }

    private Node listOf(RunFindings diagnosis) {
        VBox found = new VBox(12);
        VBox others = new VBox(4);
        for (FindingTables.Row row : FindingTables.Row.folded(diagnosis.findings())) {
            Finding finding = row.finding();
            if (finding.status() == Finding.Status.FOUND) {
                found.getChildren().add(entryOf(row));
                continue;
            }
            boolean fine = finding.status() == Finding.Status.FINE;
            Label line = NotesView.line(
                    fine ? Feather.CHECK_CIRCLE : Feather.HELP_CIRCLE,
                    fine
                            ? WindowText.of(finding.headline())
                            : WindowText.get(
                                    "findings.cannotTell",
                                    WindowText.of(finding.headline()),
                                    WindowText.of(requireNonNull(finding.remedy()))));
            line.getStyleClass().addAll(Styles.TEXT_MUTED, Styles.TEXT_SMALL);
            others.getChildren().add(line);
        }
        Optional.ofNullable(diagnosis.facts().findings().together())
                .ifPresent(best ->
                        found.getChildren().add(Widgets.paragraph(WindowText.of(best.text()), Styles.TEXT_BOLD)));
        found.getChildren().add(others);
        return found;
    }

    private Node entryOf(FindingTables.Row row) {
        Finding finding = row.finding();
        Stake saving = row.stake();
        Label stake = Widgets.label(
                saving == null
                        ? finding.atStakeBytes() == null ? "" : Units.bytes(finding.atStakeBytes())
                        : WindowText.get(
                                "findings.perStep", Units.duration(saving.perStepNs()), Units.percent(saving.share())),
                "stake");
        stake.setMinSize(STAKE_WIDTH, USE_PREF_SIZE);
        stake.setGraphic(stake.getText().isEmpty() ? new FontIcon(Feather.ALERT_TRIANGLE) : null);
        if (saving != null) {
            stake.setTooltip(new Tooltip(WindowText.of(saving.text())));
        }
        Finding.TimelineLocation place = finding.place();
        String headline = WindowText.of(finding.headline());
        Labeled lead =
                place == null ? Widgets.paragraph(headline) : Widgets.link(headline, () -> session.reveal(place));
        lead.setWrapText(true);
        lead.setMinHeight(USE_PREF_SIZE);
        lead.getStyleClass().add(Styles.TEXT_BOLD);
        // The verdict has a card of its own below.
        String verdict = session.advice()
                .getValue()
                .map(advice -> WindowText.of(advice.text()))
                .orElse("");
        VBox words = new VBox(2, lead);
        finding.evidence().stream()
                .map(WindowText::of)
                .filter(text -> !text.equals(verdict))
                .forEach(text -> words.getChildren().add(Widgets.paragraph(text, Styles.TEXT_MUTED)));
        words.getChildren().add(Widgets.paragraph(WindowText.of(requireNonNull(finding.remedy()))));
        HBox.setHgrow(words, Priority.ALWAYS);
        return new HBox(8, stake, words);
    }
}
