package dev.ridgeline.cli;

import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** A command line that is wrong. */
final class UsageException extends ParameterException implements HasMessage {
    private final Message text;

    UsageException(CommandLine command, Message text) {
        super(command, text.english());
        this.text = text;
    }

    @Override
    public Message text() {
        return text;
    }

    /** picocli has English words only, so its errors are worded here by their type. */
    static Message describe(ParameterException wrong) {
        ArgSpec argument = wrong.getArgSpec();
        if (wrong instanceof UsageException own) {
            return own.text;
        } else if (wrong instanceof UnmatchedArgumentException unknown) {
            List<String> suggestions = unknown.getSuggestions();
            return Message.sentences(
                    Message.of("cli.unknown_argument", unknown.getUnmatched()),
                    suggestions.isEmpty()
                            ? null
                            : Message.of(
                                    "cli.suggestion",
                                    Message.alternatives(
                                            suggestions.stream().limit(3).toList())));
        } else if (wrong instanceof MissingParameterException missing) {
            return Message.of(
                    "cli.missing_value",
                    missing.getMissing().stream().map(UsageException::nameOf).toList());
        } else if (wrong instanceof OverwrittenOptionException twice) {
            return Message.of("cli.given_twice", nameOf(twice.getOverwritten()));
        } else if (argument != null) {
            return Message.of("cli.invalid_value", nameOf(argument), causeOf(wrong, argument));
        }
        return Message.of("cli.wrong_usage", wrong.getMessage());
    }

    private static Message causeOf(ParameterException wrong, ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        if (wrong.getCause() instanceof HasMessage worded) {
            return worded.text();
        } else if (type.isEnum()) {
            return Message.of(
                    "cli.not_a_choice",
                    wrong.getValue(),
                    Arrays.stream(type.getEnumConstants())
                            .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                            .toList());
        }
        return Message.of("cli.not_of_type", wrong.getValue(), argument.paramLabel());
    }

    private static String nameOf(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
    }
}
