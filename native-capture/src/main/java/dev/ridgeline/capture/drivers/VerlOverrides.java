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
    private VerlOverrides() {}

    /** v0.6.0 and later. The rollout follows the actor. */
    static List<String> current(CaptureRequest request, String folder) {
        List<String> words = new ArrayList<>(List.of(
                "global_profiler.tool=npu",
                "global_profiler.steps=" + listOf(request.numbers(CaptureSetting.STEPS)),
                "global_profiler.save_path=" + folder));
        List<String> contents = Stream.concat(Stream.of("npu", "cpu"), request.items(CaptureSetting.CONTENTS).stream())
                .distinct()
                .toList();
        for (String worker : keysOf(
                request,
                Map.of(
                        "actor",
                        "actor_rollout_ref.actor",
                        "rollout",
                        "actor_rollout_ref.actor",
                        "ref",
                        "actor_rollout_ref.ref"))) {
            words.add(worker + ".profiler.enable=True");
            words.addAll(ranksOf(worker, request));
            Stream.of(
                            "discrete=" + truthOf(request.has(CaptureSetting.DISCRETE)),
                            "level=level" + request.text(CaptureSetting.LEVEL),
                            "contents=" + listOf(contents),
                            "analysis=False")
                    .forEach(option -> words.add(worker + ".profiler.tool_config.npu." + option));
        }
        return words;
    }

    /** v0.5. */
    static List<String> first(CaptureRequest request, String folder) {
        List<String> words =
                new ArrayList<>(List.of("trainer.profile_steps=" + listOf(request.numbers(CaptureSetting.STEPS))));
        for (String worker : keysOf(
                request,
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

    private static List<String> keysOf(CaptureRequest request, Map<String, String> keyOfWorker) {
        return request.items(CaptureSetting.WORKERS).stream()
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
