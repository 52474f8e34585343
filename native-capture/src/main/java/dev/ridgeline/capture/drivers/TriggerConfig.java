package dev.ridgeline.capture.drivers;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import java.util.List;
import java.util.stream.Stream;

/** The file that torch_npu's dynamic profile watches, with every key written. */
final class TriggerConfig {
    static final String FILE = "profiler_config.json";

    /** The start step that never comes. */
    static final int NEVER = 0;

    static final int NEXT_STEP = -1;

    private TriggerConfig() {}

    static String of(CaptureRequest request, String folder, int startStep) {
        List<String> contents = request.items(CaptureSetting.CONTENTS);
        ObjectMapper json = new ObjectMapper();
        ObjectNode config = json.createObjectNode();
        config.putPOJO("activities", List.of("CPU", "NPU"))
                .put("prof_dir", folder)
                .put("start_step", startStep)
                .put("active", request.number(CaptureSetting.STEP_COUNT))
                .put("warmup", 0)
                // Parsing inside the job would stall it.
                .put("analyse", false)
                .put("async_mode", false)
                .put("record_shapes", contents.contains("shapes"))
                .put("profile_memory", contents.contains("memory"))
                .put("with_stack", contents.contains("stack"))
                .put("with_flops", false)
                .put("with_modules", contents.contains("module"))
                .put("is_rank", request.has(CaptureSetting.RANKS))
                .putPOJO("rank_list", request.numbers(CaptureSetting.RANKS));
        ObjectNode experimental = config.putObject("experimental_config")
                .put("profiler_level", "Level" + request.text(CaptureSetting.LEVEL))
                .put(
                        "aic_metrics",
                        request.has(CaptureSetting.METRICS) ? request.text(CaptureSetting.METRICS) : "AiCoreNone")
                .putPOJO(
                        "export_type",
                        List.of(request.has(CaptureSetting.EXPORT) ? request.text(CaptureSetting.EXPORT) : "text"))
                .put("mstx", request.recordsRanges())
                .put("msprof_tx", request.recordsRanges())
                .putPOJO("mstx_domain_include", request.items(CaptureSetting.MSTX_INCLUDE))
                .putPOJO("mstx_domain_exclude", request.items(CaptureSetting.MSTX_EXCLUDE))
                .put("data_simplification", true)
                .putNull("gc_detect_threshold")
                .putPOJO("host_sys", List.of());
        Stream.of("l2_cache", "op_attr", "record_op_args", "sys_io", "sys_interconnection")
                .forEach(key -> experimental.put(key, false));
        return config.toPrettyString().replace("\r", "");
    }
}
