package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.partitioningBy;

import dev.ridgeline.ingest.ImportPreview;
import dev.ridgeline.read.ops.OpResultReader;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "open")
final class OpenCommand extends Subcommand {
    enum Theme {
        LIGHT,
        DARK
    }

    private static final Pattern SIZE = Pattern.compile("([1-9]\\d{2,3})x([1-9]\\d{2,3})");

    @Parameters(arity = "0..*", paramLabel = "PATH", descriptionKey = "open.path")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--view", paramLabel = "VIEW")
    private WindowOpener.@Nullable View view;

    @Option(names = "--theme", paramLabel = "THEME")
    private @Nullable Theme theme;

    @Option(names = "--screenshot", paramLabel = "FILE.png")
    private @Nullable Path screenshot;

    @Option(names = "--size", paramLabel = "WxH")
    private @Nullable String size;

    @Option(names = "--no-align")
    private boolean unaligned;

    @Mixin
    private PlaceOptions place = new PlaceOptions();

    @Mixin
    private SourceOption source = new SourceOption();

    @Override
    int run(CommandContext context) {
        if (size != null && !SIZE.matcher(size).matches()) {
            throw wrongUsage("cli.bad_size", size);
        }
        if (place.isGiven() && (arguments.isEmpty() || !place.isConsistent())) {
            throw wrongUsage("cli.open_place");
        }
        Map<Boolean, List<String>> isOpResult = arguments.stream()
                .collect(partitioningBy(argument -> new File(argument).isFile()
                        && OpResultReader.accepts(Path.of(argument), source.encoding.charset)));
        List<Path> opResults =
                requireNonNull(isOpResult.get(true)).stream().map(Path::of).toList();
        List<String> profiles = arguments.stream()
                .findFirst()
                .flatMap(path -> place.runIn(context.workspace(), path))
                .map(run -> List.of(run.name()))
                .orElse(requireNonNull(isOpResult.get(false)));
        Path toImport = leftToTheWindow(profiles, context);
        ResolvedInputs inputs = profiles.isEmpty() || toImport != null
                ? null
                : ResolvedInputs.resolve(context, profiles, source.options());
        if (inputs != null) {
            inputs.warnings().forEach(console()::warn);
        }
        boolean compares = view == WindowOpener.View.COMPARE
                && inputs != null
                && inputs.runs().size() > 1;

        WindowOpener.Request request = new WindowOpener.Request(
                root().workspace(),
                inputs == null ? null : inputs.runs().get(compares ? 1 : 0).name(),
                compares ? requireNonNull(inputs).runs().get(0).name() : null,
                opResults,
                source.encoding.charset,
                viewFor(opResults),
                wordOf(theme),
                root().language == null ? null : root().language.code(),
                unaligned,
                screenshot,
                pixelsOf(1),
                pixelsOf(2),
                inputs != null && place.isGiven() ? place.in(inputs.onlyOne().run) : null,
                toImport);
        root().window.show(request);
        return inputs == null ? ExitStatus.DONE : inputs.status();
    }

    /** One large source that nothing here must wait for; otherwise null. */
    private @Nullable Path leftToTheWindow(List<String> profiles, CommandContext context) {
        boolean canWait = arguments.size() == 1
                && screenshot == null
                && !place.isGiven()
                && source.prefersDatabase() == null
                && root().window.hasDisplay();
        return profiles.stream()
                .filter(profile -> canWait && new File(profile).exists())
                .map(Path::of)
                .filter(path -> ImportPreview.sourceIn(path, context.workspace(), ImportPreview.LEAST_BYTES)
                        .isPresent())
                .findFirst()
                .orElse(null);
    }

    /** The width for 1 and the height for 2; 0 if no size is asked for. */
    private int pixelsOf(int side) {
        Matcher pixels = SIZE.matcher(requireNonNullElse(size, ""));
        return pixels.matches() ? Integer.parseInt(pixels.group(side)) : 0;
    }

    private WindowOpener.@Nullable View viewFor(List<Path> opResults) {
        return view == null && !opResults.isEmpty() ? WindowOpener.View.OPERATORS : view;
    }

    private static @Nullable String wordOf(@Nullable Enum<?> constant) {
        return constant == null ? null : constant.name().toLowerCase(Locale.ROOT);
    }
}
