package dev.ridgeline.capture.settings;

import static dev.ridgeline.capture.settings.Way.ATTACH;
import static dev.ridgeline.capture.settings.Way.FETCH;
import static dev.ridgeline.capture.settings.Way.PARSE;
import static dev.ridgeline.capture.settings.Way.RUN;
import static dev.ridgeline.capture.settings.Way.TRIGGER;
import static dev.ridgeline.capture.settings.Way.VERL;
import static dev.ridgeline.capture.settings.Way.VLLM;

import java.util.Set;

/** Every setting of a capture. Saved profiles hold the names, and scripts the flags: add to them, never rename. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Setting {
    COMMAND(
            "",
            Form.words("COMMAND", "[^\\x00]*", "a command"),
            "The job, after --. Each word reaches it as it is.",
            RUN,
            VERL),
    PATH(
            "",
            Form.matching("PATH", "[^\\p{Cntrl}]+", "a folder"),
            "A capture's folder on the target, or one with many.",
            PARSE,
            FETCH),
    OUTPUT(
            "--output",
            Form.FOLDER,
            "Where the target records. If the folder is not empty, a new one is made in it.",
            RUN,
            ATTACH,
            TRIGGER,
            VERL),
    SERVER_OUTPUT("--output", Form.FOLDER, "The server's torch_profiler_dir.", VLLM),
    PID("--pid", Form.numbers("PID", 1), "The processes to record. Default: all that can be attached to.", ATTACH),
    CONFIG_DIR("--config-dir", Form.FOLDER, "The job's PROF_CONFIG_PATH.", TRIGGER),
    URL(
            "--url",
            Form.matching(
                    "URL",
                    "(http://[\\w.-]+(:\\d{1,4}|:[1-5]\\d{4}|:6[0-4]\\d{3})?(/[\\w./-]*)?(,(?!$)|$))+",
                    "addresses such as http://127.0.0.1:8000"),
            "The server as the target reaches it; with split prefill and decode, each node.",
            VLLM),
    PRESET(
            "--preset",
            Form.oneOf("PRESET", Preset.words()),
            "What the capture is for, which sets the other defaults.",
            RUN,
            ATTACH,
            TRIGGER,
            VERL),
    STEP_COUNT("--steps", Form.COUNT, "How many steps to record.", TRIGGER),
    START_STEP(
            "--start-step",
            Form.COUNT,
            "The optimizer step to start at, counted from 1. Default: the next, which needs torch_npu 7.2.",
            TRIGGER),
    STEPS("--steps", Form.numbers("STEPS", 1), "The trainer steps to record, such as 2,4.", VERL),
    RANKS("--ranks", Form.numbers("RANKS", 0), "The ranks to record. Default: all.", TRIGGER, VERL),
    WORKERS(
            "--workers",
            Form.someOf("WORKERS", "actor", "rollout", "ref", "critic", "reward_model"),
            "The workers to record.",
            VERL),
    DISCRETE("--discrete", Form.SWITCH, "One capture for each role's call, in place of one for the step.", VERL),
    DEVICES(
            "--devices",
            Form.numbers("IDS", 0),
            "The logical ids of the devices that the job may see. Default: as it is.",
            RUN),
    LEVEL(
            "--level",
            Form.oneOf("LEVEL", "0", "1", "2"),
            "0 has times; 1 adds shapes and communication; 2 adds the runtime.",
            RUN,
            ATTACH,
            TRIGGER,
            VERL),
    METRICS(
            "--metrics",
            Form.oneOf(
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
            "The AI Core metrics to record.",
            RUN,
            ATTACH,
            TRIGGER),
    CONTENTS(
            "--contents",
            Form.someOf("CONTENTS", "npu", "cpu", "shapes", "stack", "module", "memory"),
            "What to record; npu and cpu always are.",
            TRIGGER,
            VERL),
    MSTX("--mstx", Form.SWITCH, "Record mstx ranges.", RUN, ATTACH, TRIGGER),
    MSTX_INCLUDE("--mstx-domains", Form.NAMES, "Record the ranges of these domains only.", RUN, ATTACH, TRIGGER),
    MSTX_EXCLUDE("--mstx-exclude", Form.NAMES, "Record the ranges of all domains but these.", RUN, ATTACH, TRIGGER),
    DELAY("--delay", Form.SECONDS, "Start recording this long after the launch.", RUN),
    LIMIT("--duration", Form.SECONDS, "Record for this long. The job goes on until it ends or is stopped.", RUN),
    DURATION("--duration", Form.SECONDS, "Record for this long, or until stopped.", ATTACH, VLLM),
    TIMEOUT("--timeout", Form.SECONDS, "Give up if the job has not begun to record by then.", ATTACH, TRIGGER),
    DIRECTORY("--cwd", Form.FOLDER, "The job's working folder on the target.", RUN, VERL),
    ENVIRONMENT(
            "--env",
            Form.words("NAME=VALUE", "[A-Za-z_]\\w*=[^\\x00]*", "NAME=VALUE"),
            "A variable for the job.",
            RUN,
            VERL),
    GENERATION(
            "--verl-version",
            Form.matching("VERSION", "v?\\d{1,3}\\.\\d{1,3}(\\..*)?", "a version such as 0.7"),
            "Default: found from the target's verl.",
            VERL),
    COLLECT(
            "--collect",
            Form.SWITCH,
            "Launch nothing: collect and check what a job with these overrides left in --output.",
            VERL),
    EXPORT(
            "--export",
            Form.oneOf("TYPE", "text", "db"),
            "The form of the parsed output. Default: the profiler's.",
            RUN,
            ATTACH,
            TRIGGER,
            PARSE),
    PYTHON(
            "--python",
            Form.matching("PROGRAM", "[^\\p{Cntrl}=]+", "a program"),
            "The job's Python, which parses its captures.",
            TRIGGER,
            VERL,
            VLLM,
            PARSE),
    THEN_FETCH("--fetch", Form.SWITCH, "Then download and import them.", PARSE);

    /** Empty for a positional parameter. */
    public final String flag;

    public final Form form;
    public final String help;
    private final Set<Way> ways;

    Setting(String flag, Form form, String help, Way... ways) {
        this.flag = flag;
        this.form = form;
        this.help = help;
        this.ways = Set.of(ways);
    }

    public boolean appliesTo(Way way) {
        return ways.contains(way);
    }

    /** How a message names it. */
    public String title() {
        return flag.isEmpty() ? form.label() : flag;
    }
}
