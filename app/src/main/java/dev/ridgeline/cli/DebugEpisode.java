package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.bridge.KernelLinks;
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
import java.util.concurrent.LinkedBlockingQueue;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/**
 * Follows one job from the command line. What the job and the user do is queued for one thread, so that it is printed in
 * order. Commands from a pipe wait until the job has stopped; after the last one, the job runs on.
 */
final class DebugEpisode implements SessionListener {
    private static final int LOGGED_HITS = 10;

    private final Console console;
    private final KernelLinks links;
    private final Queue<Watch> firstWatches;
    private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
    private final Queue<String> lines = new ArrayDeque<>();
    private final boolean typed;
    private volatile @Nullable Recording recording;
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
        this.firstWatches = new ArrayDeque<>(firstWatches);
        this.typed = console.interactive() && System.console() != null;
    }

    /** Returns the exit status, when the job or the user has left. */
    int follow(DebugSession session, InputStream commands) {
        DebugPrompt prompt = new DebugPrompt(session, console, links, events::add);
        Threads.run(() -> read(commands));
        Object onInterrupt = Signals.register("INT", () -> events.add(this::quit));
        Object onTermination = Signals.register("TERM", () -> events.add(() -> ending = Ending.ABANDONED));
        try {
            while (ending == null) {
                events.take().run();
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

    Optional<Recording> recording() {
        return Optional.ofNullable(recording);
    }

    @Override
    public void began(Job job) {
        events.add(() -> {
            connected = true;
            console.tell(job.title() + " has connected.");
        });
    }

    @Override
    public void recording(Recording begun) {
        recording = recording == null ? begun : recording;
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
        events.add(() -> console.warn(new Note(code, message)));
    }

    @Override
    public void ended(Ending how, long timeNs) {
        events.add(() -> {
            ending = how;
            if (how != Ending.LOST) {
                console.tell(how == Ending.FINISHED ? "The job has finished." : "The job was told to end.");
            }
        });
    }

    private void advance(DebugSession session, DebugPrompt prompt, Status now) {
        boolean refused = now.state() == Status.State.MISMATCH;
        boolean ready = refused || now.state() == Status.State.WAITING;
        if (ready && moved && !refused) {
            moved = false;
            announce(now);
        }
        if (ready && !firstWatches.isEmpty()) {
            attempt(() -> prompt.add(firstWatches.remove()));
        } else if (!lines.isEmpty()
                && (ready || typed || (lines.peek().equals("pause") && now.state() == Status.State.RUNNING))) {
            String line = lines.remove();
            prompted = false;
            attempt(line.equals("quit") ? this::quit : () -> prompt.obey(line));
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

    private void attempt(Runnable command) {
        try {
            command.run();
        } catch (CaptureException refused) {
            console.error(refused.getMessage());
            status = typed ? status : ExitStatus.SOME_FAILED;
        }
        wake();
    }

    private void quit() {
        if (connected && !warnedOfLeaving) {
            warnedOfLeaving = true;
            console.tell(
                    "Leaving ends the job's training, some 15 s after its next stop. Quit or press Ctrl+C again to leave.");
        } else {
            ending = Ending.ABANDONED;
        }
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
