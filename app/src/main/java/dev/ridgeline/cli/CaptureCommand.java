package dev.ridgeline.cli;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.capture.settings.CaptureMethod;
import dev.ridgeline.capture.settings.CaptureRequest;
import dev.ridgeline.capture.settings.CaptureSetting;
import dev.ridgeline.capture.settings.ValueFormat;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Has no action of its own, only a command for each capture method. */
@Command(name = "capture")
final class CaptureCommand {

    static void addMethods(CommandLine capture, Language language) {
        for (CaptureMethod method : CaptureMethod.values()) {
            CommandLine.Model.CommandSpec spec =
                    CommandLine.Model.CommandSpec.forAnnotatedObject(new CaptureMethodCommand(method));
            spec.usageMessage()
                    .description(
                            method.purpose().in(language),
                            method.requirement("OUTPUT").in(language))
                    .sortOptions(false)
                    .abbreviateSynopsis(true);
            CaptureRequest defaults = new CaptureRequest(method, Map.of());
            method.settings().forEach(setting -> spec.add(argumentFor(setting, defaults.fallback(setting), language)));
            capture.addSubcommand(method.word(), spec);
        }
    }

    /** What the command line gave, in the form that the window's fields have. */
    static CaptureRequest requestOf(CaptureMethod method, CommandLine.Model.CommandSpec spec) {
        Map<CaptureSetting, String> given = new EnumMap<>(CaptureSetting.class);
        for (CaptureSetting setting : method.settings()) {
            CommandLine.Model.ArgSpec argument =
                    setting.flag.isEmpty() ? spec.positionalParameters().get(0) : spec.findOption(setting.flag);
            Object value = argument.getValue();
            if (value instanceof List<?> values) {
                List<String> words = values.stream().map(String::valueOf).toList();
                given.put(setting, isWords(setting) ? ShellQuoting.join(words) : String.join(",", words));
            } else if (value != null) {
                given.put(setting, value.toString());
            }
        }
        return new CaptureRequest(method, given);
    }

    private static CommandLine.Model.ArgSpec argumentFor(CaptureSetting setting, String fallback, Language language) {
        List<String> choices = setting.format.choices();
        String help = Message.sentences(
                        setting.help(),
                        choices.isEmpty() ? null : Message.of("cli.choices", choices),
                        fallback.isEmpty() ? null : Message.of("cli.default", fallback),
                        Set.of(CaptureSetting.WORKERS, CaptureSetting.CONTENTS).contains(setting)
                                ? Message.of("cli.takes", setting.format.expected())
                                : null)
                .in(language);
        boolean repeats = isWords(setting)
                || Set.of(CaptureSetting.PID, CaptureSetting.URL).contains(setting);
        Class<?> type = setting.format.equals(ValueFormat.SWITCH) ? Boolean.class : repeats ? List.class : String.class;
        if (setting.flag.isEmpty()) {
            return CommandLine.Model.PositionalParamSpec.builder()
                    .paramLabel(setting.format.label())
                    .index(repeats ? "0..*" : "0")
                    .arity(repeats ? "0..*" : "0..1")
                    .type(type)
                    .description(help)
                    .build();
        }
        return CommandLine.Model.OptionSpec.builder(setting.flag)
                .order(setting.ordinal())
                .completionCandidates(setting.format.choices().isEmpty() ? null : setting.format.choices())
                .paramLabel(setting.format.label())
                .type(type)
                .description(help)
                .build();
    }

    private static boolean isWords(CaptureSetting setting) {
        return setting == CaptureSetting.COMMAND || setting == CaptureSetting.ENVIRONMENT;
    }
}
