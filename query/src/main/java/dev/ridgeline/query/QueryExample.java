package dev.ridgeline.query;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.commons.io.IOUtils;

/** Queries that answer common questions. Their text is in resources beside this class. */
public enum QueryExample {
    LONGEST_KERNELS,
    HOST_SELF_TIME,
    KERNELS_BY_PHASE,
    VARYING_KERNELS,
    SLOWEST_PRODUCTS,
    DEVICE_GAPS,
    LAUNCH_DELAY,
    LATE_RANKS,
    BANDWIDTH_BY_SIZE,
    KERNELS_BESIDE_COLLECTIVES,
    SYNCS,
    CASTS_BY_LINE,
    LONG_LIVED_BLOCKS,
    TWO_RUNS;

    public Message question() {
        return Message.of("sql.example." + word());
    }

    public String sql() {
        try {
            return IOUtils.toString(
                    requireNonNull(QueryExample.class.getResource(word() + ".sql")), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
