package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.capture.debug.SessionListener;
import dev.ridgeline.capture.doubles.SimulatedJob;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.shell.MainPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

class LiveWindowTest extends WindowCase {
    @Test
    void aHitShowsItsTensorLeadsToItsKernelAndIsMarkedOnTheRecord() throws IOException {
        Path profile = Files.createDirectory(folder.resolve("lenet"));
        Files.writeString(profile.resolve("op_summary_1.csv"), """
            Device_id,Stream ID,Op Name,OP Type,Task Type,Task Start Time(us),Task Duration(us)
            0,1,Default/net/MatMul-op1,MatMul,AI_CORE,1000,300
            0,1,Default/net/Log-op2,Log,AI_CORE,1400,70
            0,1,Default/other/LogGrad-op3,LogGrad,AI_CORE,1500,30
            """);
        openOn(profile, "LIVE");
        try (SimulatedJob job = listen()) {
            job.nanStep = 3;
            CompletableFuture<SimulatedJob.End> end = job.start();
            awaitState("Paused before the first step");
            interact(() -> lookup("#live-profile").<String>queryComboBox().setValue("lenet"));
            fill("#live-search", "log");
            assertThat(texts("#live-nodes"))
                    .contains("Log-op2", "LogGrad-op3", "70.0", "µs")
                    .doesNotContain("MatMul-op1");

            clickOn("#live-watch");
            clickOn("#live-step");
            awaitState("Paused after step 1");
            clickOn("#live-continue");
            awaitState("Paused after step 3");
            assertThat(texts("#live-watchpoints")).contains("nan");
            clickOn("Log-op2:0");
            awaitOnScreen(
                    "the tensor is shown",
                    () -> lookup("#live-values").queryTableView().getItems().size() == 6);
            assertThat(texts("#live-figures")).contains("38.4");
            assertThat(texts("#live-values")).contains("[0, 1]", "24.0");

            interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
            assertThat(stage.isShowing()).isTrue();
            assertThat(texts("#sheet")).anyMatch(text -> text.contains("15 s"));
            clickOn("#sheet-cancel");

            doubleClickOn("Log-op2:0");
            assertThat(resources.shell.page.get()).isEqualTo(MainPage.RUN);
            assertThat(texts("#details")).contains("Default/net/Log-op2");

            clickOn("#page-live").clickOn("#live-timeline");
            assertThat(run().session.run.name()).startsWith("live-");
            clickOn("#page-live").clickOn("#live-terminate").clickOn("#sheet-accept");
            assertThat(end.join()).isEqualTo(SimulatedJob.End.TOLD_TO_EXIT);
            awaitState(WindowText.of(SessionListener.Ending.TERMINATED));
            clickOn("#live-timeline");
            assertThat(run().session.run.members()).hasSize(1);
            assertThat(titles()).contains("Steps", "Hits");
            try (Workspace workspace = new Workspace(commands().workspace)) {
                assertThat(workspace.userData().markers(run().session.run))
                        .extracting(UserData.Marker::name)
                        .containsExactly("nan at Log-op2");
            }
        }
    }

    @Test
    void aRunningJobIsPausedAndOneThatVanishesIsSaved() {
        openOn(Commands.SAMPLE, "LIVE");
        try (SimulatedJob job = listen()) {
            job.steps = Integer.MAX_VALUE;
            job.start();
            awaitState("Paused before the first step");
            clickOn("#live-continue");
            awaitState("Running");
            interact(() -> lookup("#live-pause").queryButton().fire());
            awaitState("Paused after step");
            assertThat(texts("#live-state")).containsExactly("Paused after step " + job.finishedSteps);
        }
        awaitState(WindowText.of(SessionListener.Ending.LOST));
        assertThat(texts("#live-notices")).anyMatch(text -> text.contains("vanished"));
        assertThat(texts("#runs")).anyMatch(text -> text.startsWith("live-"));
    }

    private SimulatedJob listen() {
        fill("#live-port", "0");
        clickOn("#live-listen");
        settle();
        int port = Integer.parseInt(lookup("#live-port").queryTextInputControl().getText());
        assertThat(lookup("#live-variables").queryTextInputControl().getText()).endsWith("MS_DEBUGGER_PORT=" + port);
        return new SimulatedJob(port);
    }

    private void awaitState(String start) {
        awaitOnScreen(
                start, () -> lookup("#live-state").queryLabeled().getText().startsWith(start));
    }
}
