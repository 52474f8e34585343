package dev.ridgeline.cli;

import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.capture.settings.Form;
import dev.ridgeline.capture.settings.Request;
import dev.ridgeline.capture.settings.Setting;
import dev.ridgeline.capture.settings.Way;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;

/** Has no action of its own, only a command for each way. */
@CommandLine.Command(
        name = "capture",
        description = "Record a job on this machine or behind SSH, parse it there, and import it.")
final class CaptureCommand {

    static void addWays(CommandLine capture) {
        for (Way way : Way.values()) {
            CommandLine.Model.CommandSpec spec =
                    CommandLine.Model.CommandSpec.forAnnotatedObject(new CaptureWayCommand(way));
            spec.usageMessage()
                    .description(way.purpose, way.needs)
                    .sortOptions(false)
                    .abbreviateSynopsis(true);
            Request defaults = new Request(way, Map.of());
            way.settings().forEach(setting -> spec.add(argumentFor(setting, defaults.fallback(setting))));
            capture.addSubcommand(way.word(), spec);
        }
    }

    /** What the command line gave, in the form that the window's fields have. */
    static Request requestOf(Way way, CommandLine.Model.CommandSpec spec) {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        for (Setting setting : way.settings()) {
            CommandLine.Model.ArgSpec argument =
                    setting.flag.isEmpty() ? spec.positionalParameters().get(0) : spec.findOption(setting.flag);
            Object value = argument.getValue();
            if (value instanceof List<?> values) {
                List<String> words = values.stream().map(String::valueOf).toList();
                given.put(setting, isWords(setting) ? Words.join(words) : String.join(",", words));
            } else if (value != null) {
                given.put(setting, value.toString());
            }
        }
        return new Request(way, given);
    }

    private static CommandLine.Model.ArgSpec argumentFor(Setting setting, String fallback) {
        List<String> choices = setting.form.choices();
        String help = setting.help
                + (choices.isEmpty() ? "" : " One of " + String.join(", ", choices) + ".")
                + (fallback.isEmpty() ? "" : " Default: " + fallback + ".");
        boolean repeats = isWords(setting) || Set.of(Setting.PID, Setting.URL).contains(setting);
        Class<?> type = setting.form.equals(Form.SWITCH) ? Boolean.class : repeats ? List.class : String.class;
        if (setting.flag.isEmpty()) {
            return CommandLine.Model.PositionalParamSpec.builder()
                    .paramLabel(setting.form.label())
                    .index(repeats ? "0..*" : "0")
                    .arity(repeats ? "0..*" : "0..1")
                    .type(type)
                    .description(help)
                    .build();
        }
        return CommandLine.Model.OptionSpec.builder(setting.flag)
                .order(setting.ordinal())
                .completionCandidates(setting.form.choices().isEmpty() ? null : setting.form.choices())
                .paramLabel(setting.form.label())
                .type(type)
                .description(
                        Set.of(Setting.WORKERS, Setting.CONTENTS).contains(setting)
                                ? help + " It takes " + setting.form.expected() + "."
                                : help)
                .build();
    }

    private static boolean isWords(Setting setting) {
        return setting == Setting.COMMAND || setting == Setting.ENVIRONMENT;
    }
}
