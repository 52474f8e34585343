package dev.ridgeline.cli;

import dev.ridgeline.advice.FusionOptions;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.text.InvalidValueException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The cost to plan with, and what a plan must keep to. */
final class PlanOptions {
    /** A minute; and a megabyte a second. Beyond them, a long list's times could overflow. */
    private static final long MOST_ALPHA_NS = 60_000_000_000L;

    private static final double MOST_NS_PER_BYTE = 1_000;

    @Option(names = "--current", split = ",", paramLabel = "ENDS")
    private @Nullable List<Integer> current;

    @Option(names = "--max-buckets", paramLabel = "N")
    private int buckets = BucketLimits.NONE.buckets();

    @Option(names = "--max-bucket-bytes", paramLabel = "N")
    private long bucketBytes = BucketLimits.NONE.bucketBytes();

    @Option(names = "--alpha-ns", paramLabel = "NS")
    private @Nullable Long alphaNs;

    @Option(names = "--ns-per-byte", paramLabel = "NS")
    private @Nullable Double nsPerByte;

    @Option(names = "--collective", paramLabel = "NAME")
    private String collective = "allreduce";

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    /** @throws IllegalArgumentException if there is none */
    static CollectiveOperation operationNamed(String name) {
        return CollectiveOperation.named(name)
                .orElseThrow(() -> new InvalidValueException(
                        "cli.unknown_collective",
                        name,
                        Arrays.toString(CollectiveOperation.values()).toLowerCase(Locale.ROOT)));
    }

    /** @throws IllegalArgumentException if the options ask for what cannot be */
    FusionOptions fusionOptions() {
        if (buckets < 1 || bucketBytes < 1) {
            throw new InvalidValueException("cli.bucket_limits");
        }
        if ((alphaNs != null && (alphaNs < 0 || alphaNs > MOST_ALPHA_NS))
                || (nsPerByte != null && !(nsPerByte >= 0 && nsPerByte <= MOST_NS_PER_BYTE))) {
            throw new InvalidValueException("cli.cost_limits");
        }
        return new FusionOptions(
                new BucketLimits(buckets, bucketBytes),
                alphaNs,
                nsPerByte,
                cluster.cluster(),
                operationNamed(collective),
                current);
    }
}
