package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.collectives.CollectiveCall;
import dev.ridgeline.analysis.collectives.PairedCollectives;
import dev.ridgeline.analysis.ranks.CollectiveWait;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.whatif.Change;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one rule has to say.
 *
 * @param atStakeNs about how much a rank would save over the whole recording; null where that cannot be put in time
 * @param place where the timeline shows it best
 * @param change what the remedy would change, where a replay can try it
 * @param atStakeBytes about how much memory a rank would get back
 */
public record Finding(
        String rule,
        Status status,
        @Nullable Long atStakeNs,
        Message headline,
        List<Message> evidence,
        @Nullable Message remedy,
        @Nullable TimelineLocation place,
        @Nullable Change change,
        @Nullable Long atStakeBytes) {
    private static final String UNCHECKED = "findings.unchecked";

    Finding(
            String rule,
            Status status,
            @Nullable Long atStakeNs,
            Message headline,
            List<Message> evidence,
            @Nullable Message remedy,
            @Nullable TimelineLocation place) {
        this(rule, status, atStakeNs, headline, evidence, remedy, place, null, null);
    }

    /** In the order in which they are told. */
    public enum Status {
        FOUND,
        CANNOT_TELL,
        FINE;

        public Message title() {
            return Message.of("findings.status." + name().toLowerCase(Locale.ROOT));
        }
    }

    /**
     * @param span from the run's origin
     * @param slice null for a stretch that is no slice
     * @param waiting the same collective on the rank that waited longest for this one
     */
    public record TimelineLocation(
            StoredRun.Member member,
            @Nullable String step,
            TimeSpan span,
            @Nullable Integer slice,
            PairedCollectives.@Nullable Partner waiting) {
        private static final long LEAST_MARGIN_NS = 100_000;

        public TimelineLocation(
                StoredRun.Member member, @Nullable String step, TimeSpan span, @Nullable Integer slice) {
            this(member, step, span, slice, null);
        }

        /** With what leads up to it and follows it. A single slice says little without its neighbours. */
        public TimeSpan withSurroundings() {
            long marginNs = Math.max(
                    LEAST_MARGIN_NS, slice != null && waiting == null ? span.durationNs() / 2 : span.durationNs() / 4);
            return new TimeSpan(span.startNs() - marginNs, span.endNs() + marginNs);
        }

        /** From when the first rank came to a collective, until it ends. The late rank's own part is only its last moment. */
        public static TimelineLocation ofWaiting(RunFacts facts, StepRow<CollectiveWait> late) {
            CollectiveWait own = late.figures();
            Optional<PairedCollectives.Partner> first =
                    facts.jobOfAll().paired.partnersOf(late.capture(), own.slice()).stream()
                            .filter(each -> own.causedNs() > 0 && each.cameFirst())
                            .findFirst();
            long leadNs = first.map(each -> each.match().lastStartNs - each.match().firstStartNs)
                    .orElse(0L);
            return new TimelineLocation(
                    CaptureStep.of(late).member(),
                    late.step(),
                    new TimeSpan(own.span().startNs() - leadNs, own.span().endNs()),
                    own.slice(),
                    first.orElse(null));
        }

        public static TimelineLocation of(RunAnalysis run, CollectiveCall call) {
            return new TimelineLocation(
                    call.member(),
                    call.step(),
                    new TimeSpan(call.startNs(), call.endNs()).shifted(run.shiftOf(call.member())),
                    call.slice());
        }
    }

    static Finding fine(String rule, String key, Object... arguments) {
        return new Finding(rule, Status.FINE, null, Message.of(key, arguments), List.of(), null, null);
    }

    /** For time that another finding already promises. */
    Finding pricedElsewhere(Message where) {
        return new Finding(rule, status, null, headline, Lists.concat(evidence, List.of(where)), remedy, place);
    }

    Finding remediedBy(@Nullable Change remedied) {
        return new Finding(rule, status, atStakeNs, headline, evidence, remedy, place, remedied, atStakeBytes);
    }

    Finding freeing(long bytes) {
        return new Finding(rule, status, atStakeNs, headline, evidence, remedy, place, change, bytes);
    }

    Finding about(String role) {
        return new Finding(
                rule,
                status,
                atStakeNs,
                Message.of("common.about", role, headline),
                evidence,
                remedy,
                place,
                change,
                atStakeBytes);
    }

    Finding reworded(UnaryOperator<Message> wording) {
        return new Finding(
                rule,
                status,
                atStakeNs,
                wording.apply(headline),
                evidence.stream().map(wording).toList(),
                remedy == null ? null : wording.apply(remedy),
                place,
                change,
                atStakeBytes);
    }

    static Finding cannotTell(String rule, Message headline, Message remedy) {
        return new Finding(rule, Status.CANNOT_TELL, null, headline, List.of(), remedy, null);
    }

    /** A narrow rule whose data is absent. People read those with one remedy in one line. */
    static Finding unchecked(String rule, Message remedy) {
        return cannotTell(rule, Message.of(UNCHECKED, Message.of("rule." + rule + ".topic")), remedy);
    }

    public boolean isUnchecked() {
        return headline.key().equals(UNCHECKED);
    }

    /** What its rule asks for, in a few words. */
    public Message title() {
        return Message.of("rule." + rule + ".change");
    }

    public static Finding allUnchecked(List<Finding> alike) {
        return cannotTell(
                alike.get(0).rule,
                Message.of(
                        UNCHECKED,
                        alike.stream()
                                .map(each -> each.headline.arguments().get(0))
                                .toList()),
                requireNonNull(alike.get(0).remedy));
    }
}
