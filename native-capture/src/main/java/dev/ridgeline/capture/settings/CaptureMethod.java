package dev.ridgeline.capture.settings;

import dev.ridgeline.text.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The capture methods. Saved profiles hold the names. */
public enum CaptureMethod {
    RUN,
    ATTACH,
    TRIGGER,
    VERL,
    VLLM,
    PARSE,
    FETCH;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Message purpose() {
        return Message.of("method." + word() + ".purpose");
    }

    /** What the job must be like, if it records into that folder. */
    public Message requirement(String folder) {
        return Message.of(
                "method." + word() + ".needs",
                folder,
                "{\"profiler\":\"torch\",\"torch_profiler_dir\":\"" + folder + "\"}");
    }

    public List<CaptureSetting> settings() {
        return Arrays.stream(CaptureSetting.values())
                .filter(setting -> setting.appliesTo(this))
                .toList();
    }
}
