package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Guarded;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** msprof's dynamic mode, with one msprof for each process, since only recent ones take a list. */
final class AttachDriver extends Driver {
    /** msprof itself waits a minute for the job's reply. */
    private static final Duration REPLY = Duration.ofSeconds(90);

    private static final Duration RETRY = Duration.ofSeconds(1);

    /** The sockets are in the home of the passwd entry, and outlive their processes. */
    private static final String ATTACHABLE =
            "home=$(getent passwd \"$(id -u)\" | cut -d: -f6); for socket in \"${home:-$HOME}\"/dynamic_profiling_socket_*; "
                    + "do [ -e \"/proc/${socket##*_}/status\" ] && echo \"${socket##*_}\"; done";

    private record Subject(Host host, String pid) {}

    private final Map<Host, Msprof> tools = new HashMap<>();
    private final Map<Host, List<String>> pidsOfHost = new HashMap<>();

    AttachDriver(Request request, Control control) {
        super(request, control);
    }

    @Override
    public void check(Host host) {
        Msprof tool = new Msprof();
        tool.learn(host, request, control.journal);
        tools.put(host, tool);
        List<String> attachable = host.machine.run(ATTACHABLE).lines().stream()
                .filter(pid -> pid.matches("\\d+"))
                .toList();
        List<String> chosen = asked().isEmpty()
                ? attachable
                : asked().stream().filter(attachable::contains).toList();
        if (chosen.isEmpty() || (host.count == 1 && chosen.size() < asked().size())) {
            List<String> unfit =
                    asked().stream().filter(pid -> !attachable.contains(pid)).toList();
            throw new CaptureException("%s on %s can be attached to. %s%s"
                    .formatted(
                            unfit.isEmpty() ? "No process" : "No process " + String.join(", ", unfit),
                            host.machine.name(),
                            request.way().needs,
                            attachable.isEmpty() ? "" : " These can: " + String.join(", ", attachable) + "."));
        }
        pidsOfHost.put(host, chosen);
    }

    @Override
    public List<Step> steps(Host host) {
        return pidsOn(host).stream()
                .map(pid -> new Step(
                        "Send it start, then after %s s stop, then quit:".formatted(request.text(Setting.DURATION)),
                        scriptFor(new Subject(host, pid))))
                .toList();
    }

    @Override
    public void record(List<Host> hosts) {
        List<Subject> subjects = hosts.stream()
                .flatMap(host -> pidsOn(host).stream().map(pid -> new Subject(host, pid)))
                .toList();
        CountDownLatch starting = new CountDownLatch(subjects.size());
        control.all(subjects, subject -> {
            try (Conversation talk = new Conversation(subject)) {
                if (talk.start()) {
                    // The duration counts from the last start, so that the ranks have it in common.
                    starting.countDown();
                    while (starting.getCount() > 0 && !control.isStopped()) {
                        control.pause(Control.POLL);
                    }
                    control.recordFor(Duration.ofSeconds(request.number(Setting.DURATION)), talk.msprof);
                    talk.end();
                }
                return true;
            }
        });
    }

    @Override
    public String whyNothing() {
        return "The job must use the NPU while it is recorded.";
    }

    private List<String> asked() {
        return request.numbers(Setting.PID).stream().map(String::valueOf).toList();
    }

    private List<String> pidsOn(Host host) {
        return pidsOfHost.getOrDefault(host, asked().isEmpty() ? List.of("EACH_PID") : asked());
    }

    private String scriptFor(Subject subject) {
        List<String> command = new ArrayList<>(
                List.of("msprof", "--dynamic=on", "--pid=" + subject.pid, "--output=" + subject.host.folder));
        command.addAll(tools.getOrDefault(subject.host, new Msprof()).options(request));
        return Words.script("attended %s ", subject.host.file("capture", ".log")) + Words.join(command);
    }

    /** One command at a time, because msprof leaves a second line unread. */
    private final class Conversation implements AutoCloseable {
        private final Subject subject;
        private final Msprof heard = new Msprof();
        private final Queue<String> replies = new ConcurrentLinkedQueue<>();
        private final Guarded msprof;

        Conversation(Subject subject) {
            this.subject = subject;
            msprof = new Guarded(
                    subject.host.machine,
                    scriptFor(subject),
                    control.linesOf(subject.host).andThen(heard::hear).andThen(replies::add));
        }

        /** False if it was stopped first. */
        boolean start() {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(request.number(Setting.TIMEOUT));
            while (true) {
                String reply = ask("start");
                if (reply.contains("start success") || reply.contains("already started")) {
                    return true;
                } else if (!reply.contains("has not been set up") || System.nanoTime() > deadline) {
                    throw new CaptureException("The process %s on %s did not start recording. %s%s"
                            .formatted(
                                    subject.pid,
                                    subject.host.machine.name(),
                                    reply.contains("set up") ? "It has not picked a device. " : heard.complaints(),
                                    request.way().needs));
                } else if (control.awaitStop(RETRY)) {
                    return false;
                }
            }
        }

        void end() {
            if (!ask("stop").contains("stop success")) {
                control.journal.warn(
                        "job_failed",
                        "The process %s did not confirm the stop, so its capture may be cut short. %s"
                                .formatted(subject.pid, heard.complaints())
                                .strip());
            }
            msprof.send("quit");
            msprof.await(REPLY);
        }

        /** Empty if msprof ends or stays silent. */
        private String ask(String command) {
            msprof.send(command);
            for (long deadline = System.nanoTime() + REPLY.toNanos(); System.nanoTime() < deadline; ) {
                control.checkCancelled();
                boolean ended = msprof.await(Duration.ofMillis(20)).isPresent();
                for (String line = replies.poll(); line != null; line = replies.poll()) {
                    if (line.contains("dynamic profiling") && line.contains("for pid")) {
                        return line;
                    }
                }
                if (ended) {
                    break;
                }
            }
            return "";
        }

        @Override
        public void close() {
            msprof.close();
        }
    }
}
