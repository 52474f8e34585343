package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** torch_npu's dynamic profile: a running job notices its config file change. */
final class TriggerDriver extends Driver {
    private static final Duration POLL = Duration.ofMillis(500);

    /** Where the job's processes cannot be seen, this many polls without news count as the end. */
    private static final int QUIET_POLLS = 6;

    private final Map<Host, String> configFolders = new HashMap<>();

    TriggerDriver(Request request, Control control) {
        super(request, control);
    }

    @Override
    public void check(Host host) {
        String folder = host.resolve(request.text(Setting.CONFIG_DIR));
        configFolders.put(host, folder);
        if (host.machine.run(Words.script("[ -d %s ] && [ -w %1$s ]", folder)).status() != 0) {
            throw new CaptureException("%s on %s is no folder that this user may write to. %s"
                    .formatted(folder, host.machine.name(), request.way().needs));
        }
        checkTorchParser(host);
        if (host.index == 1 && !request.has(Setting.START_STEP)) {
            control.journal.warn(
                    "steps_may_differ",
                    "Each host starts at its own next step. Give --start-step to record the same ones everywhere.");
        }
    }

    @Override
    public List<Step> steps(Host host) {
        int start = request.has(Setting.START_STEP) ? request.number(Setting.START_STEP) : TriggerConfig.NEXT_STEP;
        return List.of(new Step(
                "Once the job has made log/, replace its config with a newer one, and follow the logs:",
                replacing(host, start)));
    }

    @Override
    public void record(List<Host> hosts) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(request.number(Setting.TIMEOUT));
        Map<Host, TriggerLogs> before = new LinkedHashMap<>();
        hosts.forEach(host -> before.put(host, awaitJob(host, deadline)));
        try {
            hosts.forEach(host -> host.machine.require(
                    "write the profiler's config", steps(host).get(0).script()));
            control.journal.tell("The config is written. Waiting for the job to record.");
            follow(before, deadline);
        } catch (RuntimeException failure) {
            disarm(hosts);
            throw failure;
        }
    }

    @Override
    public String whyNothing() {
        return "The job must be able to write there, and see the same path.";
    }

    @Override
    public Wanted wanted() {
        return new Wanted(request.numbers(Setting.RANKS), Map.of());
    }

    /** A config that is written before the job has started does nothing. */
    private TriggerLogs awaitJob(Host host, long deadline) {
        for (boolean told = false; ; told = true) {
            TriggerLogs logs = TriggerLogs.read(host, configOn(host));
            if (logs.exist()) {
                if (logs.liveRanks().isEmpty()) {
                    control.journal.warn(
                            "no_live_job",
                            "No log in %s/log is of a process that runs on %s. The job may have ended."
                                    .formatted(configOn(host), host.machine.name()));
                }
                return logs;
            } else if (!told) {
                control.journal.tell("Waiting for the job to make %s/log.".formatted(configOn(host)));
            }
            if (control.awaitStop(POLL) || System.nanoTime() > deadline) {
                throw new NothingRecorded("No job has made %s/log on %s. %s"
                        .formatted(configOn(host), host.machine.name(), request.way().needs));
            }
        }
    }

    private void follow(Map<Host, TriggerLogs> before, long deadline) {
        Set<String> told = new HashSet<>();
        before.values().forEach(logs -> told.addAll(logs.events()));
        for (int quiet = 0; ; quiet++) {
            control.pause(POLL);
            boolean started = false;
            boolean recording = false;
            boolean pending = false;
            for (Map.Entry<Host, TriggerLogs> entry : before.entrySet()) {
                TriggerLogs earlier = entry.getValue();
                TriggerLogs logs = TriggerLogs.read(entry.getKey(), configOn(entry.getKey()));
                for (String event : logs.events()) {
                    if (told.add(event)) {
                        control.journal.tell(event);
                        quiet = 0;
                    }
                }
                if (!logs.saying("load json failed", earlier).isEmpty()) {
                    throw new NothingRecorded("torch_npu could not load the config; see %s/log/monitor_dp_*.log."
                            .formatted(configOn(entry.getKey())));
                }
                Set<String> begun = logs.saying("Start Dynamic", earlier);
                Set<String> ended = logs.saying("Stop Dynamic", earlier);
                started |= !begun.isEmpty();
                // A process that has gone will never say that it stopped.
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

    private void conclude(List<Host> hosts, boolean started, boolean pending) {
        if (started && pending) {
            disarm(hosts);
        } else if (!started && control.isStopped()) {
            throw new NothingRecorded("Stopped before the job began to record.");
        } else if (!started && !pending) {
            throw new NothingRecorded("The job has ended, or none of its ranks is among those chosen.");
        } else if (!started) {
            List<String> shared = hosts.get(0)
                    .machine
                    .run("ls -d /dev/shm/DynamicProfileNpuShm*")
                    .lines();
            throw new NothingRecorded(("The job did not begin to record within %s s. It must take optimizer steps; "
                            + "--start-step must lie ahead, and before torch_npu 7.2 be given.%s")
                    .formatted(
                            request.text(Setting.TIMEOUT),
                            shared.isEmpty()
                                    ? ""
                                    : " If a killed job left %s, that disables the feature for the hour."
                                            .formatted(String.join(", ", shared))));
        }
    }

    /** A config that is left armed would record later, with nobody waiting for it. */
    private void disarm(List<Host> hosts) {
        for (Host host : hosts) {
            try {
                host.machine.require("withdraw the profiler's config", replacing(host, TriggerConfig.NEVER));
            } catch (CaptureException unreachable) {
                control.journal.warn(
                        "still_armed",
                        "%s The job may still record its steps into %s, once."
                                .formatted(unreachable.getMessage(), host.folder));
            }
        }
    }

    private boolean isChosen(int rank) {
        return !request.has(Setting.RANKS) || request.numbers(Setting.RANKS).contains(rank);
    }

    private String configOn(Host host) {
        return configFolders.getOrDefault(host, request.text(Setting.CONFIG_DIR));
    }

    /** The job goes by the file's time in whole seconds. On shared storage, a second host's write would trigger it twice. */
    private String replacing(Host host, int startStep) {
        String draft = ".ridgeline-draft";
        return Words.script("cd %s || exit\n", configOn(host))
                + Step.writing(draft, TriggerConfig.of(request, host.folder, startStep))
                + (host.index == 0
                        ? ""
                        : "if cmp -s %s %s; then exec rm %1$s; fi\n".formatted(draft, TriggerConfig.FILE))
                + "last=$(stat -c %%Y log %s 2>/dev/null | sort -n | tail -n 1); [ \"$(date +%%s)\" -gt \"$last\" ] || sleep 1; now=$(date +%%s)\n"
                        .formatted(TriggerConfig.FILE)
                + "touch -d \"@$((now > last ? now : last + 1))\" %s && mv -f %1$s %s"
                        .formatted(draft, TriggerConfig.FILE);
    }
}
