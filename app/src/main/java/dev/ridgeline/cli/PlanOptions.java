package dev.ridgeline.cli;

import dev.ridgeline.advice.FusionOptions;
import dev.ridgeline.fusion.BucketLimits;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.text.InvalidValueException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The cost to plan with, and what a plan must keep to. */
final class PlanOptions {
    /** A minute; and a megabyte a second. Beyond them, a long list's times could overflow. */
    private static final long MOST_ALPHA_NS = 60_000_000_000L;

    private static final double MOST_NS_PER_BYTE = 1_000;

    @CommandLine.Option(names = "--current", split = ",", paramLabel = "ENDS", descriptionKey = "plan.current")
    private @Nullable List<Integer> current;

    @CommandLine.Option(names = "--max-buckets", paramLabel = "N", descriptionKey = "plan.max-buckets")
    private int buckets = BucketLimits.NONE.buckets();

    @CommandLine.Option(names = "--max-bucket-bytes", paramLabel = "N", descriptionKey = "plan.max-bucket-bytes")
    private long bucketBytes = BucketLimits.NONE.bucketBytes();

    @CommandLine.Option(names = "--alpha-ns", paramLabel = "NS", descriptionKey = "plan.alpha-ns")
    private @Nullable Long alphaNs;

    @CommandLine.Option(names = "--ns-per-byte", paramLabel = "NS", descriptionKey = "plan.ns-per-byte")
    private @Nullable Double nsPerByte;

    @CommandLine.Option(names = "--collective", paramLabel = "NAME", descriptionKey = "plan.collective")
    private String collective = "allreduce";

    @CommandLine.Mixin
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
    FusionOptions question() {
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
