package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.bridge.KernelLinks;
import dev.ridgeline.capture.debug.DebugServer;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.Hit;
import dev.ridgeline.capture.debug.Job;
import dev.ridgeline.capture.debug.Recording;
import dev.ridgeline.capture.debug.SessionListener;
import dev.ridgeline.capture.debug.Status;
import dev.ridgeline.capture.debug.Watch;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Threads;
import dev.ridgeline.export.TextTables;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Units;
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
final class DebugEpisode implements SessionListener {
    private static final int LOGGED_HITS = 10;
    /** A job whose connection has dropped calls again for 15 s. */
    private static final long PATIENCE_S = 20;

    private final Console console;
    private final KernelLinks links;
    private final List<Watch> watches;
    private final Queue<Watch> firstWatches;
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Queue<String> lines = new ArrayDeque<>();
    private final boolean typed;
    private final List<Recording> recordings = new CopyOnWriteArrayList<>();
    private long leaveAtNs;
    private boolean toldOfGuests;
    private @Nullable Ending ending;
    private boolean connected;
    private boolean moved = true;
    private boolean inputIsOver;
    private boolean warnedOfLeaving;
    private boolean prompted;
    private int status = ExitStatus.DONE;

    @SuppressWarnings("SystemConsoleNull") // jvm.options keeps it null for a pipe on every Java.
    DebugEpisode(Console console, KernelLinks links, List<Watch> firstWatches) {
        this.console = console;
        this.links = links;
        this.watches = firstWatches;
        this.firstWatches = new ArrayDeque<>(firstWatches);
        this.typed = console.interactive() && System.console() != null;
    }

    /** Returns the exit status, when the job or the user has left. */
    int follow(DebugServer server, InputStream commands) {
        DebugSession session = server.session();
        DebugPrompt prompt = new DebugPrompt(session, console, links, events::add);
        Threads.run(() -> read(commands));
        Object onInterrupt = Signals.register("INT", () -> events.add(() -> quit(true)));
        Object onTermination = Signals.register("TERM", () -> events.add(this::leave));
        try {
            while (ending == null || isStillNeeded(server)) {
                Optional.ofNullable(events.poll(200, TimeUnit.MILLISECONDS)).ifPresent(Runnable::run);
                Status now = session.status();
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

    List<Recording> recordings() {
        return recordings;
    }

    @Override
    public void began(Job job) {
        events.add(() -> {
            connected = true;
            ending = null;
            console.tell(job.title() + " has connected.");
        });
    }

    @Override
    public void recording(Recording begun) {
        recordings.add(begun);
    }

    @Override
    public void changed(Status now) {
        wake();
    }

    @Override
    public void spent(Activity activity, long startNs, long endNs, int steps) {
        if (activity == Activity.PAUSE) {
            events.add(() -> moved = true);
        }
    }

    @Override
    public void hit(List<Hit> hits) {
        events.add(() -> {
            hits.stream()
                    .limit(LOGGED_HITS)
                    .map(this::lineOf)
                    .map(TextTables::printable)
                    .forEach(console.out()::println);
            if (hits.size() > LOGGED_HITS) {
                console.out()
                        .println("Step %d: %d later hits are in the record."
                                .formatted(hits.get(0).step(), hits.size() - LOGGED_HITS));
            }
        });
    }

    @Override
    public void warn(String code, String message) {
        events.add(() -> {
            console.warn(new Note(code, message));
            if (code.equals("restarted")) {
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
            leaveAtNs = System.nanoTime() + (how == Ending.LOST ? TimeUnit.SECONDS.toNanos(PATIENCE_S) : 0);
            console.tell(
                    switch (how) {
                        case LOST -> "Waiting %d s in case it calls again. Ctrl+C leaves now.".formatted(PATIENCE_S);
                        case FINISHED -> "The job has finished.";
                        default -> "The job was told to end.";
                    });
        });
    }

    private boolean isStillNeeded(DebugServer server) {
        if (ending != Ending.ABANDONED && server.hasGuests() && !toldOfGuests) {
            toldOfGuests = true;
            console.tell("Staying until the second job is done. Ctrl+C leaves now, and ends its training.");
        }
        return ending != Ending.ABANDONED && (server.hasGuests() || System.nanoTime() - leaveAtNs < 0);
    }

    private void advance(DebugSession session, DebugPrompt prompt, Status now) {
        boolean refused = now.state() == Status.State.MISMATCH;
        boolean ready = refused || now.state() == Status.State.WAITING;
        if (ready && moved && !refused) {
            moved = false;
            announce(now);
        }
        if (ready && !firstWatches.isEmpty()) {
            if (!attempt(() -> prompt.add(firstWatches.remove()))) {
                console.tell("The job goes on without that watchpoint.");
            }
        } else if (!lines.isEmpty()
                && (ready || typed || (lines.peek().equals("pause") && now.state() == Status.State.RUNNING))) {
            String line = lines.remove();
            prompted = false;
            attempt(line.equals("quit") ? () -> quit(typed) : () -> prompt.obey(line));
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

    private void announce(Status now) {
        if (now.steps() == 0 && now.node().isEmpty()) {
            console.tell("Stopped before the first step, with %d nodes.%s"
                    .formatted(now.graphs().nodes().size(), typed ? " Type help for the commands." : ""));
            Optional.ofNullable(links.doubtAbout(now.graphs().nodes()))
                    .ifPresent(doubt -> console.warn(new Note("other_compilation", doubt)));
        } else if (!inputIsOver || !lines.isEmpty()) {
            console.tell("Stopped after step %d%s."
                    .formatted(now.steps(), now.node().isEmpty() ? "" : ", at " + now.node()));
        }
    }

    private boolean attempt(Runnable command) {
        try {
            command.run();
            return true;
        } catch (CaptureException refused) {
            console.error(refused.getMessage());
            status = typed ? status : ExitStatus.SOME_FAILED;
            return false;
        } finally {
            wake();
        }
    }

    private void quit(boolean canBeAsked) {
        if (canBeAsked && connected && !warnedOfLeaving) {
            warnedOfLeaving = true;
            console.tell(
                    "Leaving ends the job's training, some 15 s after its next stop. Quit or press Ctrl+C again to leave.");
        } else {
            leave();
        }
    }

    private void leave() {
        status = ending == Ending.LOST ? ExitStatus.SOME_FAILED : status;
        ending = Ending.ABANDONED;
    }

    private String lineOf(Hit hit) {
        return "Step %d: %s at %s:%s".formatted(hit.step(), hit.condition(), hit.node(), hit.slot())
                + (hit.finding().isEmpty() ? "" : " (" + hit.finding() + ")")
                + links.find(hit.node())
                        .map(link -> ", kernel " + Units.duration(link.meanNs()) + (link.guess() ? " (a guess)" : ""))
                        .orElse("");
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
