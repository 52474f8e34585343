package dev.ridgeline.capture.settings;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The ways to come by a capture. */
public enum Way {
    RUN(
            "Launch a job under msprof.",
            "The job must not use the torch_npu profiler itself, nor PROFILING_MODE=dynamic."),
    ATTACH(
            "Record running processes with msprof's dynamic mode.",
            "The job must have been started with PROFILING_MODE=dynamic, by the same user and in the same container."),
    TRIGGER(
            "Record steps of a running PyTorch job with torch_npu's dynamic profile.",
            "The job must have been started with PROF_CONFIG_PATH naming the config folder."),
    VERL(
            "Give verl's profiler overrides, or launch it with them and check what arrives.",
            "verl reads the overrides at launch only, so a launch script must pass its arguments on."),
    VLLM(
            "Record a vLLM server through its profiling endpoints.",
            "The server must have been started with --profiler-config '{\"profiler\":\"torch\",\"torch_profiler_dir\":\"OUTPUT\"}', "
                    + "or before 0.13 with VLLM_TORCH_PROFILER_DIR=OUTPUT."),
    PARSE("Parse raw captures on the target.", "Parsing needs CANN, and for PyTorch captures a Python with torch_npu."),
    FETCH(
            "Download the parsed output of captures and import it, resuming an earlier download.",
            "Only parsed output is downloaded.");

    public final String purpose;
    public final String needs;

    Way(String purpose, String needs) {
        this.purpose = purpose;
        this.needs = needs;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public List<Setting> settings() {
        return Arrays.stream(Setting.values())
                .filter(setting -> setting.appliesTo(this))
                .toList();
    }
}
