package dev.ridgeline.findings;

import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one rule has to say.
 *
 * @param atStakeNs about how much a rank would save over the whole recording; null where that cannot be put in time
 * @param place where the timeline shows it best
 */
public record Finding(
        String rule,
        Status status,
        @Nullable Long atStakeNs,
        Phrase headline,
        List<Phrase> evidence,
        @Nullable Phrase remedy,
        @Nullable Place place) {
    /** In the order in which they are told. */
    public enum Status {
        FOUND,
        CANNOT_TELL,
        FINE
    }

    /**
     * @param span from the run's origin
     * @param slice null for a stretch that is no slice
     */
    public record Place(
            StoredRun.Member member,
            @Nullable String step,
            TimeSpan span,
            @Nullable Integer slice) {}

    static Finding fine(String rule, Phrase headline) {
        return new Finding(rule, Status.FINE, null, headline, List.of(), null, null);
    }

    static Finding cannotTell(String rule, Phrase headline, Phrase remedy) {
        return new Finding(rule, Status.CANNOT_TELL, null, headline, List.of(), remedy, null);
    }
}
