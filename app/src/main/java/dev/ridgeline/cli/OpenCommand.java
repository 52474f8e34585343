package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.read.ops.OpResultReader;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "open", description = "Open the window, on a profile or a run if one is given.")
final class OpenCommand extends Subcommand {
    enum Theme {
        LIGHT,
        DARK
    }

    enum Language {
        EN,
        ZH
    }

    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{2,3})x([1-9]\\d{2,3})");

    @Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description =
                    "A profile's file or folder, which is imported if need be; the name of a run; or results of operator tests.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = "--view",
            paramLabel = "VIEW",
            description =
                    "The view to show: overview, timeline, roles, gradients, fusion, ranks, kernels, compare, operators, capture or live.")
    private Window.@Nullable View view;

    @Option(names = "--theme", paramLabel = "THEME", description = "light or dark, for this once.")
    private @Nullable Theme theme;

    @Option(names = "--language", paramLabel = "LANGUAGE", description = "en or zh, for this once.")
    private @Nullable Language language;

    @Option(names = "--screenshot", paramLabel = "FILE.png", description = "Save the view as an image and exit.")
    private @Nullable Path screenshot;

    @Option(names = "--size", paramLabel = "WxH", description = "The window's size in pixels, such as 1600x900.")
    private @Nullable String size;

    @Option(names = "--no-align", description = "Keep each rank's clock as it was recorded, for this once.")
    private boolean unaligned;

    @Mixin
    private SourceOption source = new SourceOption();

    @Override
    int run(Ridgeline ridgeline) {
        Matcher pixels = SIZE.matcher(requireNonNullElse(size, ""));
        boolean sized = pixels.matches();
        if (size != null && !sized) {
            throw wrongUsage("--size takes a width and a height such as 1600x900, not '%s'".formatted(size));
        }
        Map<Boolean, List<String>> isOpResult = arguments.stream()
                .collect(Collectors.partitioningBy(
                        argument -> new File(argument).isFile() && OpResultReader.accepts(Path.of(argument))));
        List<Path> opResults =
                requireNonNull(isOpResult.get(true)).stream().map(Path::of).toList();
        List<String> profiles = requireNonNull(isOpResult.get(false));
        Inputs inputs = profiles.isEmpty()
                ? null
                : Inputs.resolve(ridgeline, workspace(), profiles, source.options(), console());
        if (inputs != null) {
            inputs.warnings().forEach(console()::warn);
        }
        boolean compares =
                view == Window.View.COMPARE && inputs != null && inputs.runs().size() > 1;

        Window.Request request = new Window.Request(
                root().workspace(),
                inputs == null ? null : inputs.runs().get(compares ? 1 : 0).name(),
                compares ? requireNonNull(inputs).runs().get(0).name() : null,
                opResults,
                view == null && !opResults.isEmpty() ? Window.View.OPERATORS : view,
                wordOf(theme),
                wordOf(language),
                unaligned,
                screenshot,
                sized ? Integer.parseInt(pixels.group(1)) : 0,
                sized ? Integer.parseInt(pixels.group(2)) : 0);
        root().window.show(request);
        return inputs == null ? ExitStatus.DONE : inputs.status();
    }

    private static @Nullable String wordOf(@Nullable Enum<?> constant) {
        return constant == null ? null : constant.name().toLowerCase(Locale.ROOT);
    }
}
