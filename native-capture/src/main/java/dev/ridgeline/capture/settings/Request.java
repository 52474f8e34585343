package dev.ridgeline.capture.settings;

import dev.ridgeline.capture.machine.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A way to capture and its settings, as the user typed them.
 *
 * @param given blank values, and those of other ways, are dropped
 */
public record Request(Way way, Map<Setting, String> given) {
    private static final Map<Setting, String> DEFAULTS = Map.of(
            Setting.LEVEL,
            "1",
            Setting.STEP_COUNT,
            "2",
            Setting.STEPS,
            "2",
            Setting.WORKERS,
            "actor,ref",
            Setting.DURATION,
            "10",
            Setting.TIMEOUT,
            "600",
            Setting.PYTHON,
            "python3",
            Setting.URL,
            "http://127.0.0.1:8000");

    private static final Set<Setting> REQUIRED =
            Set.of(Setting.OUTPUT, Setting.SERVER_OUTPUT, Setting.PATH, Setting.CONFIG_DIR);

    public Request {
        given = given.entrySet().stream()
                .filter(entry ->
                        entry.getKey().appliesTo(way) && !entry.getValue().isBlank())
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** What holds if nothing is given; empty if that is left to the profiler. */
    public String fallback(Setting setting) {
        String preset = given.getOrDefault(Setting.PRESET, "");
        Map<Setting, String> chosen =
                setting.appliesTo(way) && Setting.PRESET.form.accepts().test(preset)
                        ? Preset.valueOf(preset.toUpperCase(Locale.ROOT)).defaults()
                        : Map.of();
        return chosen.getOrDefault(setting, DEFAULTS.getOrDefault(setting, ""));
    }

    public String text(Setting setting) {
        return given.getOrDefault(setting, fallback(setting));
    }

    public boolean has(Setting setting) {
        return !text(setting).isEmpty()
                && !(setting.form.equals(Form.SWITCH) && text(setting).equals("false"));
    }

    public int number(Setting setting) {
        return Integer.parseInt(text(setting));
    }

    public List<Integer> numbers(Setting setting) {
        return Form.numbersIn(text(setting));
    }

    public List<String> items(Setting setting) {
        return has(setting) ? List.of(text(setting).split(",")) : List.of();
    }

    public List<String> words(Setting setting) {
        return Words.split(text(setting));
    }

    /** The folder on the target that it is about. */
    public String folder() {
        return text(Setting.OUTPUT) + text(Setting.SERVER_OUTPUT) + text(Setting.PATH);
    }

    /** Naming domains asks for ranges. */
    public boolean recordsRanges() {
        return has(Setting.MSTX) || has(Setting.MSTX_INCLUDE) || has(Setting.MSTX_EXCLUDE);
    }

    /** For each setting that is wrong, the rest of a sentence that begins with its name. */
    public Map<Setting, String> faults() {
        Map<Setting, String> faults = new EnumMap<>(Setting.class);
        for (Setting setting : way.settings()) {
            if (given.containsKey(setting) && !setting.form.accepts().test(text(setting))) {
                faults.put(setting, "takes %s, not '%s'".formatted(setting.form.expected(), text(setting)));
            } else if (!has(setting)
                    && (REQUIRED.contains(setting) || (setting == Setting.COMMAND && way == Way.RUN))) {
                faults.put(setting, "is needed");
            }
        }
        if (has(Setting.MSTX_INCLUDE) && has(Setting.MSTX_EXCLUDE)) {
            faults.putIfAbsent(Setting.MSTX_EXCLUDE, "does not go with a list of domains to record");
        }
        if (has(Setting.METRICS) && text(Setting.LEVEL).equals("0")) {
            faults.putIfAbsent(Setting.METRICS, "needs level 1 or 2");
        } else if (way == Way.TRIGGER && text(Setting.METRICS).equals("PipelineExecuteUtilization")) {
            faults.putIfAbsent(Setting.METRICS, "names metrics that torch_npu does not have");
        }
        if (has(Setting.COLLECT) && has(Setting.COMMAND)) {
            faults.putIfAbsent(Setting.COLLECT, "does not go with a command");
        }
        return faults;
    }
}
