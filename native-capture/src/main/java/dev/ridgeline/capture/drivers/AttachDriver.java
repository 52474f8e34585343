package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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
final class AttachDriver extends CaptureDriver {
    /** msprof itself waits a minute for the job's reply. */
    private static final Duration REPLY = Duration.ofSeconds(90);

    private static final Duration RETRY = Duration.ofSeconds(1);

    /** The sockets are in the home of the passwd entry, and outlive their processes. */
    private static final String ATTACHABLE =
            "home=$(getent passwd \"$(id -u)\" | cut -d: -f6); for socket in \"${home:-$HOME}\"/dynamic_profiling_socket_*; "
                    + "do [ -e \"/proc/${socket##*_}/status\" ] && echo \"${socket##*_}\"; done";

    private record AttachedProcess(CaptureHost host, String pid) {}

    private final Map<CaptureHost, Msprof> tools = new HashMap<>();
    private final Map<CaptureHost, List<String>> pidsOfHost = new HashMap<>();

    AttachDriver(CaptureRequest request, CaptureControl control) {
        super(request, control);
    }

    @Override
    public void checkRequest() {
        Msprof.warnOfWhatItLacks(request, control.listener);
    }

    @Override
    public void check(CaptureHost host) {
        Msprof tool = new Msprof();
        tool.readSupportedOptions(host, request, control.listener);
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
            throw new CaptureException(
                    "capture.cannot_attach",
                    unfit.isEmpty() ? Message.of("capture.no_process") : Message.of("capture.no_such_process", unfit),
                    host.machine.name(),
                    request.requirement(),
                    attachable.isEmpty() ? "" : Message.of("capture.attachable", attachable));
        }
        pidsOfHost.put(host, chosen);
    }

    @Override
    public List<ScriptStep> steps(CaptureHost host) {
        return pidsOn(host).stream()
                .map(pid -> new ScriptStep(
                        Message.of("capture.script_attach", request.text(CaptureSetting.DURATION)),
                        scriptFor(new AttachedProcess(host, pid))))
                .toList();
    }

    @Override
    public void record(List<CaptureHost> hosts) {
        List<AttachedProcess> processes = hosts.stream()
                .flatMap(host -> pidsOn(host).stream().map(pid -> new AttachedProcess(host, pid)))
                .toList();
        CountDownLatch starting = new CountDownLatch(processes.size());
        control.all(processes, process -> {
            try (MsprofSession session = new MsprofSession(process)) {
                if (session.start()) {
                    // The duration counts from the last start, so that the ranks have it in common.
                    starting.countDown();
                    while (starting.getCount() > 0 && !control.isStopped()) {
                        control.pause(CaptureControl.POLL);
                    }
                    control.recordFor(Duration.ofSeconds(request.number(CaptureSetting.DURATION)), session.msprof);
                    session.end();
                }
                return true;
            }
        });
    }

    @Override
    public Message likelyCauseOfNoCapture() {
        return Message.of("capture.use_npu_while");
    }

    private List<String> asked() {
        return request.numbers(CaptureSetting.PID).stream().map(String::valueOf).toList();
    }

    private List<String> pidsOn(CaptureHost host) {
        return pidsOfHost.getOrDefault(host, asked().isEmpty() ? List.of("EACH_PID") : asked());
    }

    private String scriptFor(AttachedProcess process) {
        List<String> command = new ArrayList<>(
                List.of("msprof", "--dynamic=on", "--pid=" + process.pid, "--output=" + process.host.folder));
        command.addAll(tools.getOrDefault(process.host, new Msprof()).options(request));
        return ShellQuoting.script("attended %s ", process.host.file("capture", ".log")) + ShellQuoting.join(command);
    }

    /** One command at a time, because msprof leaves a second line unread. */
    private final class MsprofSession implements AutoCloseable {
        private final AttachedProcess process;
        private final Msprof messages = new Msprof();
        private final Queue<String> replies = new ConcurrentLinkedQueue<>();
        private final SupervisedCommand msprof;

        MsprofSession(AttachedProcess process) {
            this.process = process;
            msprof = new SupervisedCommand(
                    process.host.machine,
                    scriptFor(process),
                    control.linesOf(process.host)
                            .andThen(messages::readOutputLine)
                            .andThen(replies::add));
        }

        /** False if it was stopped first. */
        boolean start() {
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(request.number(CaptureSetting.TIMEOUT));
            while (true) {
                String reply = ask("start");
                if (reply.contains("start success") || reply.contains("already started")) {
                    return true;
                } else if (!reply.contains("has not been set up") || System.nanoTime() > deadline) {
                    throw new CaptureException(Message.sentences(
                            Message.of("capture.not_started", process.pid, process.host.machine.name()),
                            reply.contains("set up") ? Message.of("capture.no_device_picked") : messages.errorSummary(),
                            request.requirement()));
                } else if (control.awaitStop(RETRY)) {
                    return false;
                }
            }
        }

        void end() {
            if (!ask("stop").contains("stop success")) {
                control.listener.warn(
                        WarningCode.JOB_FAILED,
                        Message.sentences(
                                Message.of("capture.stop_unconfirmed", process.pid), messages.errorSummary()));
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
