package dev.ridgeline.ui.overview;

import java.util.stream.Collectors;
import dev.ridgeline.ui.run.Diagnosis;
import org.kordamp.ikonli.feather.Feather;
import dev.ridgeline.findings.Finding;
import dev.ridgeline.export.FindingTables;
import org.kordamp.ikonli.javafx.FontIcon;
import javafx.scene.layout.HBox;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import dev.ridgeline.ui.support.Messages;
import javafx.scene.Node;
import javafx.scene.layout.Priority;
import dev.ridgeline.ui.run.RunSession;
import atlantafx.base.theme.Styles;
import javafx.scene.control.Tooltip;
import dev.ridgeline.model.Units;
import javafx.scene.layout.VBox;
import dev.ridgeline.ui.support.Widgets;
import static java.util.Objects.requireNonNull;
/** What costs most, each with its evidence, its remedy and the way to it; below, what is fine or cannot be told. */
final class FindingsCard extends VBox {
    private final RunSession session;

    FindingsCard(RunSession session) {
        this.session = session;
        setId("findings");
        getChildren().add(Widgets.card("findings.title", Widgets.onceKnown(session.diagnosis(), this::listOf)));
    }

    private Node listOf(Diagnosis diagnosis) {
        VBox found = new VBox(12);
        VBox others = new VBox(4);
        for (FindingTables.Row row : diagnosis.findings()) {
            Finding finding = row.finding();
            if (finding.status() == Finding.Status.FOUND) {
                found.getChildren().add(entryOf(row));
                continue;
            }
            boolean fine = finding.status() == Finding.Status.FINE;
            Label line = NotesView.line(fine ? Feather.CHECK_CIRCLE : Feather.HELP_CIRCLE, fine ? Messages.of(finding.headline())
                    : Messages.get("findings.cannotTell", Messages.of(finding.headline()), Messages.of(requireNonNull(finding.remedy()))));
            line.getStyleClass().addAll(Styles.TEXT_MUTED, Styles.TEXT_SMALL);
            others.getChildren().add(line);
        }
        found.getChildren().add(others);
        return found;
    }

    private Node entryOf(FindingTables.Row row) {
        Finding finding = row.finding();
        Double share = row.share();
        Label stake = Widgets.label(share == null ? "" : Units.percent(share), "stake");
        stake.setMinWidth(62);
        stake.setGraphic(share == null ? new FontIcon(Feather.ALERT_TRIANGLE) : null);
        if (share != null) {
            stake.setTooltip(new Tooltip(Messages.get("findings.stake", Units.duration(requireNonNull(finding.atStakeNs())))));
        }
        Finding.Place place = finding.place();
        String headline = Messages.of(finding.headline());
        Labeled lead = place == null ? Widgets.paragraph(headline) : Widgets.link(headline, () -> session.reveal(place));
        lead.setWrapText(true);
        lead.setMinHeight(USE_PREF_SIZE);
        lead.getStyleClass().add(Styles.TEXT_BOLD);
        VBox words = new VBox(2, lead, Widgets.paragraph(finding.evidence().stream().map(Messages::of).collect(Collectors.joining(" ")), Styles.TEXT_MUTED),
                Widgets.paragraph(Messages.of(requireNonNull(finding.remedy()))));
        HBox.setHgrow(words, Priority.ALWAYS);
        return new HBox(8, stake, words);
    }
}
