package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "completion")
final class CompletionCommand implements Runnable {
    /** picocli offers an enum's constants as Java names them. */
    private static final Pattern CANDIDATES = Pattern.compile("(?m)(_option_args=\\()(.*)(\\) # .*)$");

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run() {
        CommandLine root = requireNonNull(spec).root().commandLine();
        root.getOut()
                .print(CANDIDATES
                        .matcher(AutoComplete.bash("ridgeline", root))
                        .replaceAll(line ->
                                "$1" + Matcher.quoteReplacement(line.group(2).toLowerCase(Locale.ROOT)) + "$3"));
    }
}
