package dev.ridgeline.cli;

import static dev.ridgeline.text.Message.duration;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.bridge.NodeKernelMatcher;
import dev.ridgeline.capture.debug.DebugRecording;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.DebugStatus;
import dev.ridgeline.capture.debug.DebuggedJob;
import dev.ridgeline.capture.debug.SessionListener;
import dev.ridgeline.capture.debug.Watchpoint;
import dev.ridgeline.capture.debug.WatchpointHit;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.DaemonThreads;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/**
 * Follows one job from the command line. What the job and the user do is queued for one thread, so that it is printed in
 * order. Commands from a pipe wait until the job has stopped; after the last one, the job runs on.
 */
final class TerminalDebugger implements SessionListener {
    private static final int LOGGED_HITS = 10;
    /** A job whose connection has dropped calls again for 15 s. */
    private static final long RECONNECT_WAIT_S = 20;

    private final Console console;
    private final NodeKernelMatcher links;
    private final List<Watchpoint> watches;
    private final Queue<Watchpoint> firstWatches;
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Queue<String> lines = new ArrayDeque<>();
    private final boolean typed;
    final List<DebugRecording> recordings = new CopyOnWriteArrayList<>();
    private long leaveAtNs;
    private boolean toldOfSecondJobs;
    private @Nullable Ending ending;
    private boolean connected;
    private boolean moved = true;
    private boolean inputIsOver;
    private boolean warnedOfLeaving;
    private boolean prompted;
    private int status = ExitStatus.DONE;

    @SuppressWarnings("SystemConsoleNull") // jvm.options keeps it null for a pipe on every Java.
    TerminalDebugger(Console console, NodeKernelMatcher links, List<Watchpoint> firstWatches) {
        this.console = console;
        this.links = links;
        this.watches = firstWatches;
        this.firstWatches = new ArrayDeque<>(firstWatches);
        this.typed = console.interactive() && System.console() != null;
    }

    /** Returns the exit status, when the job or the user has left. */
    int follow(DebugServer server, InputStream commands) {
        DebugSession session = server.session;
        DebugPrompt prompt = new DebugPrompt(session, console, links, events::add);
        DaemonThreads.run(() -> read(commands));
        Object onInterrupt = Signals.register("INT", () -> events.add(() -> quit(true)));
        Object onTermination = Signals.register("TERM", () -> events.add(this::leave));
        try {
            while (ending == null || isStillNeeded(server)) {
                Optional.ofNullable(events.poll(200, TimeUnit.MILLISECONDS)).ifPresent(Runnable::run);
                DebugStatus now = session.status();
                if (events.isEmpty() && ending == null) {
                    advance(session, prompt, now);
                }
                console.out().flush();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            Signals.unregister("INT", onInterrupt);
            Signals.unregister("TERM", onTermination);
        }
        return ending == Ending.LOST && status == ExitStatus.DONE ? ExitStatus.SOME_FAILED : status;
    }

    @Override
    public void began(DebuggedJob job) {
        events.add(() -> {
            connected = true;
            ending = null;
            console.tell("cli.connected", job.title());
        });
    }

    @Override
    public void recording(DebugRecording begun) {
        recordings.add(begun);
    }

    @Override
    public void changed(DebugStatus now) {
        wake();
    }

    @Override
    public void spent(Activity activity, long startNs, long endNs, int steps) {
        if (activity == Activity.PAUSE) {
            events.add(() -> moved = true);
        }
    }

    @Override
    public void hit(List<WatchpointHit> hits) {
        events.add(() -> {
            hits.stream()
                    .limit(LOGGED_HITS)
                    .map(hit -> console.inWords(lineOf(hit)))
                    .map(TextTableWriter::printable)
                    .forEach(console.out()::println);
            if (hits.size() > LOGGED_HITS) {
                console.out()
                        .println(console.inWords(
                                Message.of("cli.later_hits", hits.get(0).step(), hits.size() - LOGGED_HITS)));
            }
        });
    }

    @Override
    public void warn(WarningCode code, Message message) {
        events.add(() -> {
            console.warn(new Note(code, message));
            if (code == WarningCode.RESTARTED) {
                firstWatches.clear();
                firstWatches.addAll(watches);
            }
        });
    }

    @Override
    public void ended(Ending how, long timeNs) {
        events.add(() -> {
            ending = how;
            connected = false;
            leaveAtNs = System.nanoTime() + (how == Ending.LOST ? TimeUnit.SECONDS.toNanos(RECONNECT_WAIT_S) : 0);
            console.tell(
                    switch (how) {
                        case LOST -> Message.of("cli.waiting_for_job", RECONNECT_WAIT_S);
                        case FINISHED -> Message.of("cli.job_finished");
                        default -> Message.of("cli.job_terminated");
                    });
        });
    }

    private boolean isStillNeeded(DebugServer server) {
        if (ending != Ending.ABANDONED && server.hasSecondJobs() && !toldOfSecondJobs) {
            toldOfSecondJobs = true;
            console.tell("cli.staying");
        }
        return ending != Ending.ABANDONED && (server.hasSecondJobs() || System.nanoTime() - leaveAtNs < 0);
    }

    private void advance(DebugSession session, DebugPrompt prompt, DebugStatus now) {
        boolean refused = now.state() == DebugStatus.State.MISMATCH;
        boolean ready = refused || now.state() == DebugStatus.State.WAITING;
        if (ready && moved && !refused) {
            moved = false;
            announce(now);
        }
        if (ready && !firstWatches.isEmpty()) {
            if (!attempt(() -> prompt.add(firstWatches.remove()))) {
                console.tell("cli.without_watchpoint");
            }
        } else if (!lines.isEmpty()
                && (ready || typed || (lines.peek().equals("pause") && now.state() == DebugStatus.State.RUNNING))) {
            String line = lines.remove();
            prompted = false;
            attempt(line.equals("quit") ? () -> quit(typed) : () -> prompt.execute(line));
        } else if (ready && inputIsOver) {
            runOn(session, refused);
        } else if (ready && typed && !prompted) {
            prompted = true;
            console.err().print("> ");
            console.err().flush();
        }
    }

    private void runOn(DebugSession session, boolean refused) {
        try {
            if (refused) {
                status = ExitStatus.NOTHING_DONE;
                session.terminate();
            } else {
                session.run(DebugSession.WITHOUT_LIMIT);
            }
        } catch (CaptureException gone) {
            // The news of that is in the queue.
        }
    }

    private void announce(DebugStatus now) {
        if (now.steps() == 0 && now.node().isEmpty()) {
            console.tell("cli.stopped_first", now.graphs().nodes().size(), typed ? Message.of("cli.type_help") : "");
            Optional.ofNullable(links.mismatchWarning(now.graphs().nodes()))
                    .ifPresent(doubt -> console.warn(new Note(WarningCode.OTHER_COMPILATION, doubt)));
        } else if (!inputIsOver || !lines.isEmpty()) {
            console.tell(
                    "cli.stopped_after",
                    now.steps(),
                    now.node().isEmpty() ? "" : Message.of("cli.at_node", now.node()));
        }
    }

    private boolean attempt(Runnable command) {
        try {
            command.run();
            return true;
        } catch (CaptureException refused) {
            console.error(refused.text());
            status = typed ? status : ExitStatus.SOME_FAILED;
            return false;
        } finally {
            wake();
        }
    }

    private void quit(boolean canBeAsked) {
        if (canBeAsked && connected && !warnedOfLeaving) {
            warnedOfLeaving = true;
            console.tell("cli.leaving");
        } else {
            leave();
        }
    }

    private void leave() {
        status = ending == Ending.LOST ? ExitStatus.SOME_FAILED : status;
        ending = Ending.ABANDONED;
    }

    private Message lineOf(WatchpointHit hit) {
        Message place = Message.of("cli.hit", hit.step(), hit.condition(), hit.node(), hit.slot());
        Message found = hit.finding().isEmpty() ? place : Message.of("common.with_role", place, hit.finding());
        return links.find(hit.node())
                .map(match -> Message.of(
                        match.guess() ? "cli.hit_kernel_guess" : "cli.hit_kernel", found, duration(match.meanNs())))
                .orElse(found);
    }

    private void wake() {
        if (events.isEmpty()) {
            events.add(() -> {});
        }
    }

    private void read(InputStream commands) {
        try {
            new BufferedReader(new InputStreamReader(commands, UTF_8))
                    .lines()
                    .map(String::strip)
                    .forEach(line -> events.add(
                            line.isEmpty() || line.startsWith("#") ? () -> prompted = false : () -> lines.add(line)));
        } catch (UncheckedIOException closed) {
            // As under nohup: the same as no input.
        }
        events.add(() -> inputIsOver = true);
    }
}
