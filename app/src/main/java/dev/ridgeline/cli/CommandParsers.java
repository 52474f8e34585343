package dev.ridgeline.cli;

import dev.ridgeline.io.Encodings;
import dev.ridgeline.text.Bundles;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Builds picocli's parser. Reflecting on every command would be a good part of a short command's time. */
final class CommandParsers {
    private static final List<Class<?>> COMMANDS = List.of(
            ImportCommand.class,
            StepsCommand.class,
            BackwardCommand.class,
            FusionCommand.class,
            RolesCommand.class,
            RanksCommand.class,
            GroupsCommand.class,
            IdleCommand.class,
            KernelsCommand.class,
            MemoryCommand.class,
            PathCommand.class,
            WhatIfCommand.class,
            FindingsCommand.class,
            CompareCommand.class,
            QueryCommand.class,
            OpsCommand.class,
            ReportCommand.class,
            DevicesCommand.class,
            CaptureCommand.class,
            DebugCommand.class,
            OpenCommand.class,
            ExportCommand.class,
            PackCommand.class,
            ListCommand.class,
            RemoveCommand.class,
            CompletionCommand.class);

    private CommandParsers() {}

    static CommandLine ofAll(RootCommand root) {
        return of(root, COMMANDS);
    }

    /** Knows only the command that they name, unless help, completion or a suggestion needs the others. */
    static CommandLine forArguments(RootCommand root, List<String> arguments) {
        return of(
                root,
                named(arguments)
                        .filter(command -> command != CompletionCommand.class)
                        .<List<Class<?>>>map(List::of)
                        .orElse(COMMANDS));
    }

    private static Optional<Class<?>> named(List<String> arguments) {
        int first = arguments.indexOf("--workspace") == 0 ? 2 : 0;
        return COMMANDS.stream()
                .filter(command -> first < arguments.size()
                        && command.getAnnotation(Command.class).name().equals(arguments.get(first)))
                .findFirst();
    }

    private static CommandLine of(RootCommand root, List<Class<?>> commands) {
        CommandLine parser = new CommandLine(root);
        commands.forEach(parser::addSubcommand);
        Optional.ofNullable(parser.getSubcommands().get("capture"))
                .ifPresent(capture -> CaptureCommand.addMethods(capture, root.console.language()));
        parser.registerConverter(Charset.class, Encodings::named);
        return parser.setResourceBundle(Bundles.of("help", root.console.language()))
                .setAdjustLineBreaksForWideCJKCharacters(true)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
    }
}
