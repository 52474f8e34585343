package dev.ridgeline.capture.settings;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A capture method and its settings, as the user typed them.
 *
 * @param given blank values, and those of other methods, are dropped
 */
public record CaptureRequest(CaptureMethod method, Map<CaptureSetting, String> given) {
    private static final Map<CaptureSetting, String> DEFAULTS = Map.of(
            CaptureSetting.LEVEL,
            "1",
            CaptureSetting.STEP_COUNT,
            "2",
            CaptureSetting.STEPS,
            "2",
            CaptureSetting.WORKERS,
            "actor,rollout,ref",
            CaptureSetting.DURATION,
            "10",
            CaptureSetting.TIMEOUT,
            "600",
            CaptureSetting.PYTHON,
            "python3",
            CaptureSetting.URL,
            "http://127.0.0.1:8000");

    private static final Set<CaptureSetting> REQUIRED =
            Set.of(CaptureSetting.OUTPUT, CaptureSetting.SERVER_OUTPUT, CaptureSetting.PATH, CaptureSetting.CONFIG_DIR);

    public CaptureRequest {
        given = given.entrySet().stream()
                .filter(entry ->
                        entry.getKey().appliesTo(method) && !entry.getValue().isBlank())
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** What holds if nothing is given; empty if that is left to the profiler. */
    public String fallback(CaptureSetting setting) {
        String preset = given.getOrDefault(CaptureSetting.PRESET, "");
        Map<CaptureSetting, String> chosen = setting.appliesTo(method)
                        && CaptureSetting.PRESET.format.accepts().test(preset)
                ? CapturePreset.valueOf(preset.toUpperCase(Locale.ROOT)).defaults()
                : Map.of();
        return chosen.getOrDefault(setting, DEFAULTS.getOrDefault(setting, ""));
    }

    public String text(CaptureSetting setting) {
        return given.getOrDefault(setting, fallback(setting));
    }

    public boolean has(CaptureSetting setting) {
        return !text(setting).isEmpty()
                && !(setting.format.equals(ValueFormat.SWITCH) && text(setting).equals("false"));
    }

    public int number(CaptureSetting setting) {
        return Integer.parseInt(text(setting));
    }

    public List<Integer> numbers(CaptureSetting setting) {
        return ValueFormat.numbersIn(text(setting));
    }

    public List<String> items(CaptureSetting setting) {
        return has(setting) ? List.of(text(setting).split(",")) : List.of();
    }

    public List<String> words(CaptureSetting setting) {
        return ShellQuoting.split(text(setting));
    }

    /** With a word in capitals for each value that is needed and not given, so that it can be shown before it is complete. */
    public CaptureRequest withPlaceholders() {
        Map<CaptureSetting, String> filled = new HashMap<>(given);
        faults().keySet().stream()
                .filter(setting -> !given.containsKey(setting))
                .forEach(setting -> filled.put(setting, setting.name()));
        return new CaptureRequest(method, filled);
    }

    /** Every setting that holds, also by default, as the command line takes it. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>();
        for (CaptureSetting setting : method.settings().stream()
                .filter(each -> has(each) && !each.flag.isEmpty())
                .toList()) {
            if (setting.format.equals(ValueFormat.SWITCH)) {
                words.add(setting.flag);
            } else {
                (setting == CaptureSetting.ENVIRONMENT ? words(setting) : List.of(text(setting)))
                        .forEach(value -> words.addAll(List.of(setting.flag, value)));
            }
        }
        if (has(CaptureSetting.PATH)) {
            words.add(text(CaptureSetting.PATH));
        }
        if (has(CaptureSetting.COMMAND)) {
            words.add("--");
            words.addAll(words(CaptureSetting.COMMAND));
        }
        return words;
    }

    /** The folder on the target that it is about. */
    public String folder() {
        return text(CaptureSetting.OUTPUT) + text(CaptureSetting.SERVER_OUTPUT) + text(CaptureSetting.PATH);
    }

    /** What the job must be like for this method. */
    public Message requirement() {
        return method.requirement(folder());
    }

    /** Naming domains asks for ranges. */
    public boolean recordsRanges() {
        return has(CaptureSetting.MSTX) || has(CaptureSetting.MSTX_INCLUDE) || has(CaptureSetting.MSTX_EXCLUDE);
    }

    /** For each setting that is wrong, the rest of a sentence that begins with its name. */
    public Map<CaptureSetting, Message> faults() {
        Map<CaptureSetting, Message> faults = new EnumMap<>(CaptureSetting.class);
        for (CaptureSetting setting : method.settings()) {
            if (given.containsKey(setting) && !setting.format.accepts().test(text(setting))) {
                faults.put(setting, Message.of("form.takes", setting.format.expected(), text(setting)));
            } else if (!has(setting)
                    && (REQUIRED.contains(setting)
                            || (setting == CaptureSetting.COMMAND && method == CaptureMethod.RUN))) {
                faults.put(setting, Message.of("form.needed"));
            }
        }
        if (has(CaptureSetting.MSTX_INCLUDE) && has(CaptureSetting.MSTX_EXCLUDE)) {
            faults.putIfAbsent(CaptureSetting.MSTX_EXCLUDE, Message.of("form.not_with_domains"));
        }
        if (has(CaptureSetting.METRICS) && text(CaptureSetting.LEVEL).equals("0")) {
            faults.putIfAbsent(CaptureSetting.METRICS, Message.of("form.needs_level"));
        } else if (method == CaptureMethod.TRIGGER
                && text(CaptureSetting.METRICS).equals("PipelineExecuteUtilization")) {
            faults.putIfAbsent(CaptureSetting.METRICS, Message.of("form.metrics_unknown"));
        }
        if (has(CaptureSetting.COLLECT) && has(CaptureSetting.COMMAND)) {
            faults.putIfAbsent(CaptureSetting.COLLECT, Message.of("form.not_with_command"));
        }
        return faults;
    }
}
