package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** torch_npu's dynamic profile: a running job notices its config file change. */
final class TriggerDriver extends CaptureDriver {
    private static final Duration POLL = Duration.ofMillis(500);

    /** Where the job's processes cannot be seen, this many polls with no new log lines count as the end. */
    private static final int QUIET_POLLS = 6;

    private final Map<CaptureHost, String> configFolders = new HashMap<>();

    TriggerDriver(CaptureRequest request, CaptureControl control) {
        super(request, control);
    }

    @Override
    public void check(CaptureHost host) {
        String folder = host.resolve(request.text(CaptureSetting.CONFIG_DIR));
        configFolders.put(host, folder);
        if (host.machine
                        .run(ShellQuoting.script("[ -d %s ] && [ -w %1$s ]", folder))
                        .status()
                != 0) {
            throw new CaptureException(
                    "capture.config_not_writable", folder, host.machine.name(), request.requirement());
        }
        checkTorchParser(host);
        if (host.index == 1 && !request.has(CaptureSetting.START_STEP)) {
            control.listener.warn(WarningCode.STEPS_MAY_DIFFER, "capture.steps_may_differ");
        }
    }

    @Override
    public List<ScriptStep> steps(CaptureHost host) {
        int start = request.has(CaptureSetting.START_STEP)
                ? request.number(CaptureSetting.START_STEP)
                : TriggerConfig.NEXT_STEP;
        return List.of(new ScriptStep(Message.of("capture.script_trigger"), replaceConfigScript(host, start)));
    }

    @Override
    public void record(List<CaptureHost> hosts) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(request.number(CaptureSetting.TIMEOUT));
        Map<CaptureHost, TriggerLogs> before = new LinkedHashMap<>();
        hosts.forEach(host -> before.put(host, awaitJob(host, deadline)));
        try {
            hosts.forEach(host -> host.machine.require(
                    Message.of("capture.write_config"), steps(host).get(0).script()));
            control.listener.log("capture.config_written");
            follow(before, deadline);
        } catch (RuntimeException failure) {
            disableConfig(hosts);
            throw failure;
        }
    }

    @Override
    public Message likelyCauseOfNoCapture() {
        return Message.of("capture.same_path");
    }

    @Override
    public ExpectedCoverage expectedCoverage() {
        return new ExpectedCoverage(request.numbers(CaptureSetting.RANKS), Map.of());
    }

    /** A config that is written before the job has started does nothing. */
    private TriggerLogs awaitJob(CaptureHost host, long deadline) {
        for (boolean reported = false; ; reported = true) {
            TriggerLogs logs = TriggerLogs.read(host, configOn(host));
            if (logs.exist()) {
                if (logs.liveRanks().isEmpty()) {
                    control.listener.warn(
                            WarningCode.NO_LIVE_JOB, "capture.no_live_job", configOn(host), host.machine.name());
                }
                return logs;
            } else if (!reported) {
                control.listener.log("capture.waiting_for_log", configOn(host));
            }
            if (control.awaitStop(POLL) || System.nanoTime() > deadline) {
                throw new NothingRecorded("capture.no_log", configOn(host), host.machine.name(), request.requirement());
            }
        }
    }

    private void follow(Map<CaptureHost, TriggerLogs> before, long deadline) {
        Set<String> reported = new HashSet<>();
        before.values().forEach(logs -> reported.addAll(logs.events()));
        for (int quiet = 0; ; quiet++) {
            control.pause(POLL);
            boolean started = false;
            boolean recording = false;
            boolean pending = false;
            for (Map.Entry<CaptureHost, TriggerLogs> entry : before.entrySet()) {
                TriggerLogs earlier = entry.getValue();
                TriggerLogs logs = TriggerLogs.read(entry.getKey(), configOn(entry.getKey()));
                for (String event : logs.events()) {
                    if (reported.add(event)) {
                        control.listener.log(Message.verbatim(event));
                        quiet = 0;
                    }
                }
                if (!logs.linesContaining("load json failed", earlier).isEmpty()) {
                    throw new NothingRecorded("capture.config_not_loaded", configOn(entry.getKey()));
                }
                Set<String> begun = logs.linesContaining("Start Dynamic", earlier);
                Set<String> ended = logs.linesContaining("Stop Dynamic", earlier);
                started |= !begun.isEmpty();
                // A process that has exited will never say that it stopped.
                recording |= begun.stream()
                        .anyMatch(log -> !ended.contains(log)
                                && (earlier.liveRanks().isEmpty()
                                        || logs.liveRanks().containsKey(log)));
                pending |= earlier.liveRanks().isEmpty()
                        ? !started || quiet < QUIET_POLLS
                        : logs.liveRanks().entrySet().stream()
                                .anyMatch(log -> isChosen(log.getValue()) && !begun.contains(log.getKey()));
            }
            if (!recording && (!pending || control.isStopped() || System.nanoTime() > deadline)) {
                conclude(List.copyOf(before.keySet()), started, pending);
                return;
            }
        }
    }

    private void conclude(List<CaptureHost> hosts, boolean started, boolean pending) {
        if (started && pending) {
            disableConfig(hosts);
        } else if (!started && control.isStopped()) {
            throw new NothingRecorded("capture.stopped_early");
        } else if (!started && !pending) {
            throw new NothingRecorded("capture.job_ended_or_other_ranks");
        } else if (!started) {
            List<String> shared = hosts.get(0)
                    .machine
                    .run("ls -d /dev/shm/DynamicProfileNpuShm*")
                    .lines();
            throw new NothingRecorded(
                    "capture.timeout",
                    request.text(CaptureSetting.TIMEOUT),
                    shared.isEmpty() ? "" : Message.of("capture.stale_shared_memory", shared));
        }
    }

    /** A config that is left enabled would record later, with nobody waiting for it. */
    private void disableConfig(List<CaptureHost> hosts) {
        for (CaptureHost host : hosts) {
            try {
                host.machine.require(
                        Message.of("capture.withdraw_config"), replaceConfigScript(host, TriggerConfig.NEVER));
            } catch (CaptureException unreachable) {
                control.listener.warn(WarningCode.STILL_ARMED, "capture.still_armed", unreachable, host.folder);
            }
        }
    }

    private boolean isChosen(int rank) {
        return !request.has(CaptureSetting.RANKS)
                || request.numbers(CaptureSetting.RANKS).contains(rank);
    }

    private String configOn(CaptureHost host) {
        return configFolders.getOrDefault(host, request.text(CaptureSetting.CONFIG_DIR));
    }

    /** The job checks the file's time in whole seconds. On shared storage, a second host's write would trigger it twice. */
    private String replaceConfigScript(CaptureHost host, int startStep) {
        String draft = ".ridgeline-draft";
        return ShellQuoting.script("cd %s || exit\n", configOn(host))
                + ScriptStep.writing(draft, TriggerConfig.of(request, host.folder, startStep))
                + (host.index == 0
                        ? ""
                        : "if cmp -s %s %s; then exec rm %1$s; fi\n".formatted(draft, TriggerConfig.FILE))
                + "last=$(stat -c %%Y log %s 2>/dev/null | sort -n | tail -n 1); [ \"$(date +%%s)\" -gt \"$last\" ] || sleep 1; now=$(date +%%s)\n"
                        .formatted(TriggerConfig.FILE)
                + "touch -d \"@$((now > last ? now : last + 1))\" %s && mv -f %1$s %s"
                        .formatted(draft, TriggerConfig.FILE);
    }
}
