package dev.ridgeline.capture.drivers;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.machine.SupervisedCommand;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.Map;

/** verl profiles itself. It is launched on the first host only, from which Ray reaches the others. */
final class VerlDriver extends CaptureDriver {
    private static final String FIND_CONFIG =
            "import importlib.util as u; print(u.find_spec(\"verl\").submodule_search_locations[0] + \"/trainer/config/ppo_trainer.yaml\")";

    private static final Map<String, List<String>> ROLES_OF_WORKER = Map.of(
            "actor", List.of("actor_update", "train_batch"),
            "rollout", List.of("rollout_generate"),
            "ref", List.of("ref_compute_log_prob"),
            "critic", List.of("critic_update", "compute_values", "critic_compute_values", "train_batch"),
            "reward_model", List.of("compute_rm_score"));

    private final JobScript job;
    private VerlRelease release;
    private int status;

    VerlDriver(CaptureRequest request, CaptureControl control) {
        super(request, control);
        job = new JobScript(request);
        release = VerlRelease.of(request.text(CaptureSetting.GENERATION));
    }

    @Override
    public boolean records() {
        return request.has(CaptureSetting.COMMAND);
    }

    @Override
    public void check(CaptureHost host) {
        if (records()) {
            checkTorchParser(host);
        }
        if (host.index > 0 || request.has(CaptureSetting.COLLECT)) {
            return;
        }
        job.check(host);
        if (!request.has(CaptureSetting.GENERATION)) {
            TargetShell.Output count =
                    host.machine.run(ShellQuoting.script("cd -- %s && export RIDGELINE_JOB= ", job.directoryOn(host))
                            + ShellQuoting.join(request.words(CaptureSetting.ENVIRONMENT))
                            + ShellQuoting.script(
                                    " && file=$(%s -c %s)"
                                            + " && { grep -c global_profiler: \"$file\"; cat \"$(dirname \"$file\")/../../version/version\"; } 2>/dev/null",
                                    request.text(CaptureSetting.PYTHON), FIND_CONFIG));
            List<String> lines = count.text().strip().lines().toList();
            VerlRelease stated = VerlRelease.of(lines.size() > 1 ? lines.get(1) : "");
            // A checkout between two releases has the older number, so its keys decide.
            release =
                    lines.indexOf("0") == 0 ? VerlRelease.V0_5 : stated == VerlRelease.V0_5 ? VerlRelease.V0_6 : stated;
            if (count.text().isBlank()) {
                control.listener.warn(WarningCode.VERL_ASSUMED, "capture.verl_assumed", host.machine.name());
            }
            checkWorkers();
        }
    }

    @Override
    public void checkRequest() {
        if (request.has(CaptureSetting.GENERATION)) {
            checkWorkers();
        }
    }

    private void checkWorkers() {
        List<String> workers = VerlOverrides.workersOf(release, request);
        if (workers.isEmpty()) {
            throw new CaptureException("capture.only_reward_model");
        }
        if (!workers.containsAll(request.items(CaptureSetting.WORKERS))) {
            control.listener.warn(WarningCode.NOT_RECORDABLE, "capture.no_reward_model");
        }
        if (release == VerlRelease.V0_6 && workers.contains("rollout") != request.has(CaptureSetting.DISCRETE)) {
            control.listener.warn(WarningCode.NOT_RECORDABLE, "capture.rollout_follows");
        }
    }

    @Override
    public List<ScriptStep> steps(CaptureHost host) {
        List<String> overrides = VerlOverrides.of(release, request, host.folder);
        if (host.index > 0 || request.has(CaptureSetting.COLLECT)) {
            return List.of();
        }
        return records()
                ? List.of(
                        job.writing(host, overrides),
                        new ScriptStep(
                                Message.of("capture.script_verl"),
                                JobScript.guarding(host, List.of(JobScript.fileOn(host)))))
                : List.of(new ScriptStep(Message.of("capture.script_overrides"), ShellQuoting.join(overrides)));
    }

    @Override
    public void record(List<CaptureHost> hosts) {
        CaptureHost head = hosts.get(0);
        head.machine.require(
                Message.of("capture.write_script"), steps(head).get(0).script());
        try (SupervisedCommand verl =
                new SupervisedCommand(head.machine, steps(head).get(1).script(), control.linesOf(head))) {
            status = control.supervise(verl);
        }
        if (status != 0 && !control.isStopped()) {
            control.listener.warn(WarningCode.JOB_FAILED, "capture.verl_failed", status);
        }
    }

    @Override
    public Message likelyCauseOfNoCapture() {
        return Message.sentences(
                status == 0 ? null : Message.of("capture.hydra"),
                Message.of("capture.reach_steps"),
                request.requirement());
    }

    @Override
    public ExpectedCoverage expectedCoverage() {
        return new ExpectedCoverage(
                request.numbers(CaptureSetting.RANKS),
                VerlOverrides.workersOf(release, request).stream()
                        // Only some set-ups can record a rollout, so it is missed only if it was asked for by name.
                        .filter(worker ->
                                !worker.equals("rollout") || request.given().containsKey(CaptureSetting.WORKERS))
                        .collect(toMap(worker -> worker, worker -> requireNonNull(ROLES_OF_WORKER.get(worker)))));
    }
}
