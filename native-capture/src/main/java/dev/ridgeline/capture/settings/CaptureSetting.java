package dev.ridgeline.capture.settings;

import static dev.ridgeline.capture.settings.CaptureMethod.ATTACH;
import static dev.ridgeline.capture.settings.CaptureMethod.FETCH;
import static dev.ridgeline.capture.settings.CaptureMethod.PARSE;
import static dev.ridgeline.capture.settings.CaptureMethod.RUN;
import static dev.ridgeline.capture.settings.CaptureMethod.TRIGGER;
import static dev.ridgeline.capture.settings.CaptureMethod.VERL;
import static dev.ridgeline.capture.settings.CaptureMethod.VLLM;
import static dev.ridgeline.text.Message.verbatim;

import dev.ridgeline.text.Message;
import java.util.Locale;
import java.util.Set;

/** Every setting of a capture. Saved profiles hold the names, and scripts the flags: add to them, never rename. */
@SuppressWarnings("ImmutableEnumChecker")
public enum CaptureSetting {
    COMMAND("", ValueFormat.words("COMMAND", "[^\\x00]*", Message.of("form.command")), RUN, VERL),

    PATH("", ValueFormat.matching("PATH", "[^\\p{Cntrl}]+", Message.of("form.folder")), PARSE, FETCH),

    OUTPUT("--output", ValueFormat.FOLDER, RUN, ATTACH, TRIGGER, VERL),

    SERVER_OUTPUT("--output", ValueFormat.FOLDER, VLLM),
    PID("--pid", ValueFormat.numbers("PID", 1), ATTACH),
    CONFIG_DIR("--config-dir", ValueFormat.FOLDER, TRIGGER),
    URL(
            "--url",
            ValueFormat.matching(
                    "URL",
                    "(http://[\\w.-]+(:\\d{1,4}|:[1-5]\\d{4}|:6[0-4]\\d{3})?(/[\\w./-]*)?(,(?!$)|$))+",
                    Message.of("form.addresses")),
            VLLM),
    PRESET("--preset", ValueFormat.oneOf("PRESET", CapturePreset.words()), RUN, ATTACH, TRIGGER, VERL),

    STEP_COUNT("--steps", ValueFormat.COUNT, TRIGGER),
    START_STEP("--start-step", ValueFormat.COUNT, TRIGGER),

    STEPS("--steps", ValueFormat.numbers("STEPS", 1), VERL),
    RANKS("--ranks", ValueFormat.numbers("RANKS", 0), TRIGGER, VERL),
    WORKERS("--workers", ValueFormat.someOf("WORKERS", "actor", "rollout", "ref", "critic", "reward_model"), VERL),

    DISCRETE("--discrete", ValueFormat.SWITCH, VERL),
    DEVICES("--devices", ValueFormat.numbers("IDS", 0), RUN),

    LEVEL("--level", ValueFormat.oneOf("LEVEL", "0", "1", "2"), RUN, ATTACH, TRIGGER, VERL),

    METRICS(
            "--metrics",
            ValueFormat.oneOf(
                    "NAME",
                    "PipeUtilization",
                    "ArithmeticUtilization",
                    "Memory",
                    "MemoryL0",
                    "MemoryUB",
                    "ResourceConflictRatio",
                    "L2Cache",
                    "MemoryAccess",
                    "PipelineExecuteUtilization"),
            RUN,
            ATTACH,
            TRIGGER),
    CONTENTS(
            "--contents",
            ValueFormat.someOf("CONTENTS", "npu", "cpu", "shapes", "stack", "module", "memory"),
            TRIGGER,
            VERL),
    MSTX("--mstx", ValueFormat.SWITCH, RUN, ATTACH, TRIGGER),
    MSTX_INCLUDE("--mstx-domains", ValueFormat.NAMES, RUN, ATTACH, TRIGGER),
    MSTX_EXCLUDE("--mstx-exclude", ValueFormat.NAMES, RUN, ATTACH, TRIGGER),
    DELAY("--delay", ValueFormat.SECONDS, RUN),
    LIMIT("--duration", ValueFormat.SECONDS, RUN),
    DURATION("--duration", ValueFormat.SECONDS, ATTACH, VLLM),
    TIMEOUT("--timeout", ValueFormat.SECONDS, ATTACH, TRIGGER),
    DIRECTORY("--cwd", ValueFormat.FOLDER, RUN, VERL),
    ENVIRONMENT("--env", ValueFormat.words("NAME=VALUE", "[A-Za-z_]\\w*=[^\\x00]*", verbatim("NAME=VALUE")), RUN, VERL),
    GENERATION(
            "--verl-version",
            ValueFormat.matching("VERSION", "v?\\d{1,3}\\.\\d{1,3}(\\..*)?", Message.of("form.version")),
            VERL),
    COLLECT("--collect", ValueFormat.SWITCH, VERL),

    EXPORT("--export", ValueFormat.oneOf("TYPE", "text", "db"), RUN, ATTACH, TRIGGER, PARSE),

    PYTHON(
            "--python",
            ValueFormat.matching("PROGRAM", "[^\\p{Cntrl}=]+", Message.of("form.program")),
            TRIGGER,
            VERL,
            VLLM,
            PARSE),
    THEN_FETCH("--fetch", ValueFormat.SWITCH, PARSE);

    /** Empty for a positional parameter. */
    public final String flag;

    public final ValueFormat format;

    private final Set<CaptureMethod> methods;

    CaptureSetting(String flag, ValueFormat format, CaptureMethod... ways) {
        this.flag = flag;
        this.format = format;

        this.methods = Set.of(ways);
    }

    public boolean appliesTo(CaptureMethod method) {
        return methods.contains(method);
    }

    public Message help() {
        return Message.of("setting." + name().toLowerCase(Locale.ROOT));
    }

    /** How a message names it. */
    public String title() {
        return flag.isEmpty() ? format.label() : flag;
    }
}
