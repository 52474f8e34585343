package dev.ridgeline.cli;

import dev.ridgeline.text.InvalidValueException;
import dev.ridgeline.whatif.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options of a scenario. They combine. */
final class ChangeOptions {
    /** Reads GLOB=SHARE. A name can hold an equals sign itself. */
    static final class ScalingConverter implements ITypeConverter<Change.Scaling> {
        @Override
        public Change.Scaling convert(String text) {
            int at = text.lastIndexOf('=');
            return new Change.Scaling(
                    text.substring(0, Math.max(0, at)),
                    NumberUtils.toDouble(text.substring(at + 1), Double.NaN),
                    Set.of());
        }
    }

    /** Reads a multiple. */
    static final class SpeedConverter implements ITypeConverter<Change> {
        @Override
        public Change convert(String text) {
            return Change.ofLinkSpeed(NumberUtils.toDouble(text, Double.NaN));
        }
    }

    /** Reads DDP's megabytes, as bytes. */
    static final class CapConverter implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            double megabytes = NumberUtils.toDouble(text, Double.NaN);
            if (!(megabytes > 0 && megabytes < Integer.MAX_VALUE)) {
                throw new InvalidValueException("cli.bad_cap", text);
            }
            return Math.max(1, (long) (megabytes * Change.BYTES_PER_MB));
        }
    }

    @Option(names = "--scale", paramLabel = "GLOB=SHARE", converter = ScalingConverter.class)
    private List<Change.Scaling> scalings = new ArrayList<>();

    @Option(names = "--on-rank", split = ",", paramLabel = "RANK", converter = SubsetOptions.RangeConverter.class)
    private List<SubsetOptions.Range> ranks = new ArrayList<>();

    @Option(names = "--link-speed", paramLabel = "MULTIPLE", converter = SpeedConverter.class)
    private @Nullable Change links;

    @Option(names = "--bucket-cap-mb", split = ",", paramLabel = "N", converter = CapConverter.class)
    private List<Long> capsBytes = new ArrayList<>();

    @Option(names = "--ends", split = ",", paramLabel = "ENDS")
    private List<Integer> ends = new ArrayList<>();

    @Option(names = "--no-straggler")
    private boolean noStraggler;

    @Option(names = "--no-host")
    private boolean noHost;

    @Option(names = "--no-loader")
    private boolean noLoader;

    @Option(names = "--no-imbalance")
    private boolean noImbalance;

    Set<Integer> ranks() {
        return ranks.stream().flatMap(SubsetOptions.Range::numbers).collect(Collectors.toUnmodifiableSet());
    }

    /** Empty if no option is given. */
    Optional<Change> change(Subcommand command) {
        if (!ranks.isEmpty() && scalings.isEmpty()) {
            throw command.wrongUsage("cli.rank_without_scale");
        }
        if (!capsBytes.isEmpty() && !ends.isEmpty()) {
            throw command.wrongUsage("cli.two_splits");
        }
        return Stream.of(
                        scalings.stream()
                                .map(each -> Change.of(new Change.Scaling(each.pattern(), each.factor(), ranks()))),
                        Stream.ofNullable(links),
                        Stream.of(Change.ofSplit(capsBytes, ends)).filter(Change::changesSplit),
                        Stream.of(
                                        noStraggler ? Change.Removal.NO_STRAGGLER : null,
                                        noHost ? Change.Removal.NO_HOST : null,
                                        noLoader ? Change.Removal.NO_LOADER : null,
                                        noImbalance ? Change.Removal.NO_IMBALANCE : null)
                                .filter(Objects::nonNull)
                                .map(Change::of))
                .flatMap(part -> part)
                .reduce(Change::and);
    }
}
