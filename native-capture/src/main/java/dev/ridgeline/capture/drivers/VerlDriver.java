package dev.ridgeline.capture.drivers;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.capture.machine.Guarded;
import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** verl profiles itself. It is launched on the first host only, from which Ray reaches the others. */
final class VerlDriver extends Driver {
    private static final String FIND_CONFIG =
            "import importlib.util as u; print(u.find_spec(\"verl\").submodule_search_locations[0] + \"/trainer/config/ppo_trainer.yaml\")";

    private static final Map<String, List<String>> SIGNS = Map.of(
            "actor", List.of("actor_update", "train_batch"),
            "rollout", List.of("rollout_generate"),
            "ref", List.of("ref_compute_log_prob"),
            "critic", List.of("critic_update", "compute_values", "critic_compute_values", "train_batch"),
            "reward_model", List.of("compute_rm_score"));

    private final JobScript job;
    private boolean firstGeneration;
    private int status;

    VerlDriver(Request request, Control control) {
        super(request, control);
        job = new JobScript(request);
        firstGeneration = request.text(Setting.GENERATION).matches("v?0\\.[0-5](\\..*)?");
    }

    @Override
    public boolean records() {
        return request.has(Setting.COMMAND);
    }

    @Override
    public void check(Host host) {
        if (records()) {
            checkTorchParser(host);
        }
        if (host.index > 0 || request.has(Setting.COLLECT)) {
            return;
        }
        job.check(host);
        if (!request.has(Setting.GENERATION)) {
            Machine.Output count =
                    host.machine.run(Words.script("cd -- %s && export RIDGELINE_JOB= ", job.directoryOn(host))
                            + Words.join(request.words(Setting.ENVIRONMENT))
                            + Words.script(
                                    " && file=$(%s -c %s) && grep -c global_profiler: \"$file\"",
                                    request.text(Setting.PYTHON), FIND_CONFIG));
            firstGeneration = count.text().strip().equals("0");
            if (count.text().isBlank()) {
                control.journal.warn(
                        "verl_assumed",
                        "verl was not found on %s, so these are the overrides of 0.6 and later. Give --verl-version, --python or --cwd."
                                .formatted(host.machine.name()));
            }
        }
    }

    @Override
    public List<Step> steps(Host host) {
        List<String> overrides = firstGeneration
                ? VerlOverrides.first(request, host.folder)
                : VerlOverrides.current(request, host.folder);
        if (host.index > 0 || request.has(Setting.COLLECT)) {
            return List.of();
        }
        return records()
                ? List.of(
                        job.writing(host, overrides),
                        new Step(
                                "Run it until it ends; a stop sends SIGINT:",
                                JobScript.guarding(host, List.of(JobScript.fileOn(host)))))
                : List.of(new Step("Nothing is run. Append these to verl's command:", Words.join(overrides)));
    }

    @Override
    public void record(List<Host> hosts) {
        Host head = hosts.get(0);
        head.machine.require("write the job's script", steps(head).get(0).script());
        try (Guarded verl = new Guarded(head.machine, steps(head).get(1).script(), control.linesOf(head))) {
            status = control.supervise(verl);
        }
        if (status != 0 && !control.isStopped()) {
            control.journal.warn(
                    "job_failed", "The job failed with status %d, so the capture may end early.".formatted(status));
        }
    }

    @Override
    public String whyNothing() {
        return (status == 0 ? "" : "If Hydra could not override a key, check --verl-version and --workers. ")
                + "The job must reach the steps asked for. " + request.way().needs;
    }

    @Override
    public Wanted wanted() {
        return new Wanted(
                request.numbers(Setting.RANKS),
                request.items(Setting.WORKERS).stream()
                        .distinct()
                        .collect(Collectors.toMap(worker -> worker, worker -> requireNonNull(SIGNS.get(worker)))));
    }
}
