package dev.ridgeline.capture.drivers;

import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Machine;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options and the messages of one host's msprof. */
final class Msprof {
    private static final Pattern JOB_FAILED =
            Pattern.compile("exception has occurred in process App, return code: (Unknown error (\\d{1,9}))?");
    private static final int KEPT_ERRORS = 3;

    private final List<String> errors = new CopyOnWriteArrayList<>();
    private String help = "";
    private volatile String jobFailure = "";

    void learn(Host host, Request request, Journal journal) {
        Machine.Output answer =
                host.machine.run("command -v msprof >/dev/null || exit 127; msprof --help </dev/null 2>&1");
        if (answer.status() == 127) {
            throw new CaptureException(
                    "CANN on %s has no msprof on its path. Install the whole toolkit, or name another with --cann."
                            .formatted(host.machine.name()));
        }
        help = answer.text();
        wanted(request).stream()
                .filter(option -> !knows(option))
                .forEach(option -> journal.warn(
                        "option_dropped",
                        "msprof on %s has no %s, so it records without.".formatted(host.machine.name(), option)));
        if (request.text(Setting.PRESET).equals("fusion")) {
            journal.warn(
                    "no_gradient_sizes",
                    "msprof records no PyTorch ops, so fusion advice will lack the gradients' sizes. `capture trigger` and `capture verl` record them.");
        }
    }

    List<String> options(Request request) {
        return wanted(request).stream().filter(this::knows).toList();
    }

    /** The newer form; --application splits at spaces and is marked for removal. */
    boolean takesProgramLast() {
        return help.isEmpty() || help.contains("[msprof arguments] <app>");
    }

    void hear(String line) {
        Matcher failed = JOB_FAILED.matcher(line);
        if (failed.find()) {
            // The number is the raw wait status.
            jobFailure = failed.group(2) == null
                    ? "was ended by a signal"
                    : "failed with status " + Integer.parseInt(failed.group(2)) / 256;
        } else if (errors.size() < KEPT_ERRORS
                && (line.matches("(> )*\\[ERROR] [A-Za-z].*")
                        || line.contains("unrecognized option")
                        || line.contains("did not create socket"))) {
            errors.add(line.replaceFirst("^(> )*", ""));
        }
    }

    /** Empty if the job ended well. */
    String jobFailure() {
        return jobFailure;
    }

    /** Sentences; empty if it made no complaint. */
    String complaints() {
        return (jobFailure.isEmpty() ? "" : "The job " + jobFailure + ". ")
                + (errors.isEmpty() ? "" : "msprof said: " + String.join(" ", errors) + " ");
    }

    private boolean knows(String option) {
        return !help.contains("--output")
                || Pattern.compile(option.substring(0, option.indexOf('=')) + "(?![\\w-])")
                        .matcher(help)
                        .find();
    }

    private static List<String> wanted(Request request) {
        List<String> options = new ArrayList<>(List.of("--task-time=l" + request.text(Setting.LEVEL)));
        if (request.has(Setting.METRICS)) {
            options.addAll(List.of("--ai-core=on", "--aic-metrics=" + request.text(Setting.METRICS)));
        }
        if (request.recordsRanges()) {
            options.add("--msproftx=on");
        }
        new EnumMap<>(Map.of(
                        Setting.MSTX_INCLUDE,
                        "--mstx-domain-include=",
                        Setting.MSTX_EXCLUDE,
                        "--mstx-domain-exclude=",
                        Setting.DELAY,
                        "--delay=",
                        Setting.LIMIT,
                        "--duration="))
                .forEach((setting, option) ->
                        options.addAll(request.has(setting) ? List.of(option + request.text(setting)) : List.of()));
        if (request.text(Setting.EXPORT).equals("db")) {
            options.add("--type=db");
        }
        return options;
    }
}
