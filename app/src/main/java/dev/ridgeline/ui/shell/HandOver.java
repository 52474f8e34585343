package dev.ridgeline.ui.shell;

import atlantafx.base.theme.Styles;
import dev.ridgeline.export.report.RunReport;
import dev.ridgeline.store.RunPack;
import dev.ridgeline.text.Language;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.markers.MarkersView;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/** The ways to pass a run on: a report, a link to a place in it, and the whole run in one file. */
final class HandOver {
    private final RunViewModels open;
    private final RunSession session;
    private final WindowServices services;

    HandOver(RunViewModels open, WindowServices services) {
        this.open = open;
        this.session = open.session;
        this.services = services;
    }

    void copyLink() {
        Widgets.copy(open.timeline.link().text());
        services.status().accept(WindowText.get("status.linkCopied"));
    }

    void askForReport() {
        ComboBox<Language> language = Widgets.choice(
                "report-language", List.of(Language.EN, Language.ZH), each -> each == Language.EN ? "English" : "简体中文");
        language.setValue(WindowText.language());
        ComboBox<Boolean> isHtml = Widgets.choice(
                "report-format",
                List.of(true, false),
                html -> WindowText.get(html ? "report.html" : "report.markdown"));
        TextArea notes = MarkersView.notesOf(open.markers, "report-notes");
        notes.setPrefSize(520, 130);
        services.dialogs()
                .ask(
                        WindowText.get("menu.report"),
                        new VBox(
                                8,
                                Widgets.row(8, isHtml, language),
                                notes,
                                Widgets.label(
                                        WindowText.get("report.markers", open.markers.markers.size()),
                                        Styles.TEXT_MUTED)),
                        "report.go",
                        () -> saveReport(isHtml.getValue(), language.getValue()));
    }

    void pack() {
        open.markers.saveNotes(() -> services.save(
                session.run.name() + RunPack.EXTENSION,
                new CancellableTask(WindowText.get("status.packing", session.run.name())),
                (file, progress) ->
                        RunPack.write(session.run, session.run.members(), Map.of(), session.userData, file, progress)));
    }

    private void saveReport(boolean isHtml, Language language) {
        RunReport.Remarks remarks = new RunReport.Remarks(open.markers.notes.get(), List.copyOf(open.markers.markers));
        services.save(
                session.run.name() + (isHtml ? ".html" : ".md"),
                new CancellableTask(WindowText.get("status.reporting")),
                (file, progress) -> {
                    String page = isHtml
                            ? RunReport.html(session.facts(), language, null, remarks)
                            : RunReport.markdown(session.facts(), language, null, remarks);
                    progress.advance(0);
                    Files.writeString(file, page);
                });
    }
}
