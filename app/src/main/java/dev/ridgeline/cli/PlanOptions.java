package dev.ridgeline.cli;

import dev.ridgeline.advice.Question;
import dev.ridgeline.fusion.Limits;
import dev.ridgeline.fusion.cluster.Operation;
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

    @CommandLine.Option(
            names = "--current",
            split = ",",
            paramLabel = "ENDS",
            description =
                    "With a list, a bank or a tuning run: the last gradient of each bucket in use, such as 27,133,160.")
    private @Nullable List<Integer> current;

    @CommandLine.Option(names = "--max-buckets", paramLabel = "N", description = "At most so many buckets.")
    private int buckets = Limits.NONE.buckets();

    @CommandLine.Option(
            names = "--max-bucket-bytes",
            paramLabel = "N",
            description = "At most so many bytes in a bucket.")
    private long bucketBytes = Limits.NONE.bucketBytes();

    @CommandLine.Option(names = "--alpha-ns", paramLabel = "NS", description = "The start-up cost of a collective.")
    private @Nullable Long alphaNs;

    @CommandLine.Option(names = "--ns-per-byte", paramLabel = "NS", description = "The cost of each byte.")
    private @Nullable Double nsPerByte;

    @CommandLine.Option(
            names = "--collective",
            paramLabel = "NAME",
            description = "What carries the gradients in the cluster model: allreduce (default) or reduce_scatter.")
    private String collective = "allreduce";

    @CommandLine.Mixin
    private ClusterOptions cluster = new ClusterOptions();

    /** @throws IllegalArgumentException if there is none */
    static Operation operationNamed(String name) {
        return Operation.named(name)
                .orElseThrow(() -> new IllegalArgumentException("'%s' is none of the collectives %s"
                        .formatted(name, Arrays.toString(Operation.values()).toLowerCase(Locale.ROOT))));
    }

    /** @throws IllegalArgumentException if the options ask for what cannot be */
    Question question() {
        if (buckets < 1 || bucketBytes < 1) {
            throw new IllegalArgumentException("--max-buckets and --max-bucket-bytes must be at least 1");
        }
        if ((alphaNs != null && (alphaNs < 0 || alphaNs > MOST_ALPHA_NS))
                || (nsPerByte != null && !(nsPerByte >= 0 && nsPerByte <= MOST_NS_PER_BYTE))) {
            throw new IllegalArgumentException(
                    "--alpha-ns must be from 0 to a minute, and --ns-per-byte from 0 to 1000");
        }
        return new Question(
                new Limits(buckets, bucketBytes),
                alphaNs,
                nsPerByte,
                cluster.cluster(),
                operationNamed(collective),
                current);
    }
}
