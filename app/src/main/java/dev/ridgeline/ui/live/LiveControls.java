package dev.ridgeline.ui.live;

import atlantafx.base.layout.InputGroup;
import atlantafx.base.theme.Styles;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.DebugStatus;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What starts the server and moves the job. */
final class LiveControls {
    private LiveControls() {}

    static Node bar(LiveViewModel model, Dialogs dialogs) {
        Label state = new Label();
        state.setId("live-state");
        state.textProperty()
                .bind(Bindings.createStringBinding(() -> stateOf(model), model.server, model.status, model.ending));
        TextField count = digits("live.count", "10", 4);
        Button step = Widgets.button(Feather.SKIP_FORWARD, "live.step", () -> model.send(session -> session.run(1)));
        Button run = Widgets.button(Feather.FAST_FORWARD, "live.run", () -> {
            int steps = numberIn(count, 1, Integer.MAX_VALUE);
            model.send(session -> session.run(steps));
        });
        Button resume = Widgets.button(
                Feather.PLAY, "live.continue", () -> model.send(session -> session.run(DebugSession.WITHOUT_LIMIT)));
        resume.getStyleClass().add(Styles.ACCENT);
        Button next =
                Widgets.button(Feather.CORNER_DOWN_RIGHT, "live.next", () -> model.send(session -> session.runTo("")));
        Widgets.showIf(
                next, model.status.map(now -> now.job() != null && now.job().stopsAtNodes()));
        Stream.of(step, run, count, resume, next)
                .forEach(control -> control.disableProperty().bind(model.status.map(now -> !now.isStopped())));
        Button pause = Widgets.button(Feather.PAUSE, "live.pause", () -> model.send(DebugSession::pause));
        pause.disableProperty().bind(model.status.map(now -> now.state() != DebugStatus.State.RUNNING));
        Button terminate = Widgets.button(
                Feather.SQUARE,
                "live.terminate",
                () -> confirm(
                        dialogs, "live.terminate", "live.terminateCost", () -> model.send(DebugSession::terminate)));
        terminate.disableProperty().bind(model.status.map(now -> now.job() == null));
        Button record = Widgets.iconButton(Feather.ALIGN_LEFT, "live.timeline", model::showRecord);
        // The record is being written while the job runs.
        record.disableProperty()
                .bind(model.recording.flatMap(
                        kept -> model.status.map(now -> kept.isEmpty() || now.state() == DebugStatus.State.RUNNING)));
        Stream.of(step, run, count, resume, next, pause, terminate)
                .forEach(control -> control.setMinWidth(Region.USE_PREF_SIZE));
        return Widgets.titleBar(
                "mainpage.live", state, step, new InputGroup(run, count), next, resume, pause, terminate, record);
    }

    /** The port, and while no job is there, how to send one. */
    static Node listening(LiveViewModel model, Dialogs dialogs) {
        TextField port = digits(
                "live.port",
                String.valueOf(model.server.get().map(DebugServer::port).orElse(DebugServer.DEFAULT_PORT)),
                5);
        Button listen = Widgets.button(Feather.RADIO, "live.listen", () -> model.listen(numberIn(port, 0, 65_535)));
        listen.getStyleClass().addAll(Styles.ACCENT, "compact");
        Button stop = Widgets.button(null, "live.stopListening", () -> {
            if (model.hasJob()) {
                confirm(dialogs, "live.stopListening", "closing.job", model::stopListening);
            } else {
                model.stopListening();
            }
        });
        stop.getStyleClass().add("compact");
        port.getStyleClass().add("compact");
        port.disableProperty().bind(model.server.map(Optional::isPresent));
        Widgets.showIf(listen, model.server.map(Optional::isEmpty));
        Widgets.showIf(stop, model.server.map(Optional::isPresent));
        TextArea variables = Widgets.code("live-variables", 3);
        Label remote = Widgets.paragraph("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        model.server.subscribe(now -> now.ifPresent(server -> {
            port.setText(String.valueOf(server.port()));
            variables.setText(server.variables());
            remote.setText(WindowText.get("live.remote", server.port()));
        }));
        VBox sending = new VBox(6, Widgets.paragraph(WindowText.get("live.start")), variables, remote);
        Widgets.showIf(sending, model.server.map(Optional::isPresent));
        VBox help = new VBox(8, Widgets.paragraph(WindowText.get("live.about"), Styles.TEXT_MUTED), sending);
        Widgets.showIf(
                help,
                model.status.map(
                        now -> now.job() == null && now.graphs().nodes().isEmpty()));
        Label title = new Label();
        title.textProperty()
                .bind(model.status.map(now -> now.job() == null
                        ? WindowText.get("live.server")
                        : WindowText.of(now.job().title())));
        return Widgets.card(title, help, new Label(WindowText.get("live.port")), port, listen, stop);
    }

    private static String stateOf(LiveViewModel model) {
        DebugStatus now = model.status.get();
        if (now.job() == null) {
            return model.ending
                    .get()
                    .map(WindowText::of)
                    .orElse(WindowText.get(model.server.get().isPresent() ? "live.waiting" : "live.off"));
        }
        return switch (now.state()) {
            case PENDING, RECEIVE_GRAPH -> WindowText.get("live.compiling");
            case RUNNING -> WindowText.get("live.running", now.steps() + 1);
            case MISMATCH -> WindowText.get("live.refused");
            case WAITING, SENDING ->
                !now.node().isEmpty()
                        ? WindowText.get(
                                "live.pausedAt", dev.ridgeline.capture.debug.graph.GraphNode.lastSegmentOf(now.node()))
                        : WindowText.get(now.steps() == 0 ? "live.pausedFirst" : "live.paused", now.steps());
        };
    }

    private static void confirm(Dialogs dialogs, String key, String costKey, Runnable action) {
        dialogs.confirm(WindowText.get(key), WindowText.get(costKey), key, action);
    }

    private static TextField digits(String key, String initial, int columns) {
        TextField field = Widgets.field(key);
        HBox.setHgrow(field, Priority.NEVER);
        field.setText(initial);
        field.setPrefColumnCount(columns);
        return field;
    }

    private static int numberIn(TextField field, int least, int most) {
        String text = field.getText().strip();
        if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw new CaptureException("ui.live.notANumber", field.getPromptText(), least, most);
        }
        return Integer.parseInt(text);
    }
}
