package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Hydra overrides that switch verl's profiler on. An unknown key aborts the job, so they differ by generation. */
final class VerlOverrides {
    static final String REWARD_MODEL = "reward_model";

    private static final String ACTOR = "actor_rollout_ref.actor";
    private static final String ROLLOUT = "actor_rollout_ref.rollout";

    private VerlOverrides() {}

    static List<String> of(VerlRelease release, CaptureRequest request, String folder) {
        return release == VerlRelease.V0_5 ? first(request, folder) : current(release, request, folder);
    }

    /** Those that were asked for, and that this release can record. */
    static List<String> workersOf(VerlRelease release, CaptureRequest request) {
        return request.items(CaptureSetting.WORKERS).stream()
                .filter(worker -> release != VerlRelease.V0_7_1 || !worker.equals(REWARD_MODEL))
                .distinct()
                .toList();
    }

    /** The rollout takes its ranks, level and contents from the actor. */
    private static List<String> current(VerlRelease release, CaptureRequest request, String folder) {
        List<String> workers = workersOf(release, request);
        boolean hasServers = release == VerlRelease.V0_7_1;
        List<String> words = new ArrayList<>(List.of(
                "global_profiler.tool=npu",
                "global_profiler.steps=" + listOf(request.numbers(CaptureSetting.STEPS)),
                "global_profiler.save_path=" + folder));
        List<String> contents = Stream.concat(Stream.of("npu", "cpu"), request.items(CaptureSetting.CONTENTS).stream())
                .distinct()
                .toList();
        for (String worker : keysOf(
                workers,
                Map.of("actor", ACTOR, "rollout", ACTOR, "ref", hasServers ? ACTOR : "actor_rollout_ref.ref"))) {
            boolean onlyForRollout =
                    hasServers && worker.equals(ACTOR) && !workers.contains("actor") && !workers.contains("ref");
            words.add(worker + ".profiler.enable=" + truthOf(!onlyForRollout));
            words.addAll(ranksOf(worker, request));
            Stream.of(
                            "discrete=" + truthOf(request.has(CaptureSetting.DISCRETE)),
                            "level=level" + request.text(CaptureSetting.LEVEL),
                            "contents=" + listOf(contents),
                            "analysis=False")
                    .forEach(option -> words.add(worker + ".profiler.tool_config.npu." + option));
        }
        if (hasServers && workers.contains("rollout")) {
            // A rollout server records only in discrete mode.
            words.addAll(
                    List.of(ROLLOUT + ".profiler.enable=True", ROLLOUT + ".profiler.tool_config.npu.discrete=True"));
        } else if (hasServers && request.has(CaptureSetting.DISCRETE)) {
            words.add(ROLLOUT + ".profiler.enable=False");
        }
        return words;
    }

    private static List<String> first(CaptureRequest request, String folder) {
        List<String> words =
                new ArrayList<>(List.of("trainer.profile_steps=" + listOf(request.numbers(CaptureSetting.STEPS))));
        for (String worker : keysOf(
                request.items(CaptureSetting.WORKERS),
                Map.of("actor", "actor_rollout_ref", "rollout", "actor_rollout_ref", "ref", "actor_rollout_ref"))) {
            words.addAll(ranksOf(worker, request));
            words.add(worker + ".profiler.discrete=" + truthOf(request.has(CaptureSetting.DISCRETE)));
        }
        List<String> contents = request.items(CaptureSetting.CONTENTS);
        Stream.of(
                        "save_path=" + folder,
                        "level=level" + request.text(CaptureSetting.LEVEL),
                        "with_npu=True",
                        "with_cpu=True",
                        "record_shapes=" + truthOf(contents.contains("shapes")),
                        "with_memory=" + truthOf(contents.contains("memory")),
                        "with_module=" + truthOf(contents.contains("module")),
                        "with_stack=" + truthOf(contents.contains("stack")),
                        "analysis=False")
                .forEach(option -> words.add("trainer.npu_profile.options." + option));
        return words;
    }

    private static List<String> keysOf(List<String> workers, Map<String, String> keyOfWorker) {
        return workers.stream()
                .map(worker -> keyOfWorker.getOrDefault(worker, worker))
                .distinct()
                .toList();
    }

    /** With neither set, the versions disagree on what is recorded. */
    private static List<String> ranksOf(String worker, CaptureRequest request) {
        return request.has(CaptureSetting.RANKS)
                ? List.of(
                        worker + ".profiler.all_ranks=False",
                        worker + ".profiler.ranks=" + listOf(request.numbers(CaptureSetting.RANKS)))
                : List.of(worker + ".profiler.all_ranks=True");
    }

    private static String listOf(List<?> items) {
        return items.stream().map(String::valueOf).collect(Collectors.joining(",", "[", "]"));
    }

    private static String truthOf(boolean value) {
        return value ? "True" : "False";
    }
}
