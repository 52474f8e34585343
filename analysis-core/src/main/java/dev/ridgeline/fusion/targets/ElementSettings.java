package dev.ridgeline.fusion.targets;

import dev.ridgeline.fusion.BucketCapRule;
import dev.ridgeline.fusion.BucketCapSearch;
import dev.ridgeline.fusion.BucketSchedule;
import dev.ridgeline.fusion.Gradients;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.Lists;
import dev.ridgeline.text.Message;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The frameworks that take one size, and count it in elements whatever their type. */
final class ElementSettings {
    private static final String MEGATRON = "--overlap-grad-reduce --ddp-bucket-size %d";

    private record Choice(long elements, BucketSchedule formed, BucketCapSearch search) {}

    private ElementSettings() {}

    /** Each type has a buffer of its own. On a later pipeline stage that is one bucket, whatever the size. */
    static Optional<FrameworkSetting> megatron(Framework.SettingRequest job) {
        Collection<List<Integer>> buffers = Lists.groupBy(
                        indicesOf(job),
                        index -> List.of(job.types().get(index), job.groups().get(index)))
                .values();
        Optional<Choice> best = best(job, BucketCapRule.CLOSE_ON_REACHING, buffers);
        if (job.laterStage()) {
            return best.map(choice -> new FrameworkSetting(
                    "--overlap-grad-reduce",
                    formed(job, BucketCapRule.CLOSE_ON_REACHING, buffers, Long.MAX_VALUE / 2),
                    null,
                    List.of(Message.of("advice.megatron_later_stage"))));
        }
        return best.map(choice -> settingOf(job, MEGATRON, choice, Message.of("advice.megatron_caveat")));
    }

    static Optional<FrameworkSetting> deepSpeed(Framework.SettingRequest job) {
        return best(job.asOneList(), BucketCapRule.FLUSH_BEFORE_EXCEEDING, List.of(indicesOf(job)))
                .map(choice -> settingOf(
                        job,
                        "{\"zero_optimization\": {\"stage\": 1, \"reduce_bucket_size\": %d, \"overlap_comm\": true}}",
                        choice,
                        Message.sentences(
                                Message.of("advice.deepspeed_stage"), Message.of("advice.deepspeed_caveat"))));
    }

    private static FrameworkSetting settingOf(
            Framework.SettingRequest job, String template, Choice choice, Message caveat) {
        List<Long> widths = widthsOf(job);
        return new FrameworkSetting(
                String.format(Locale.ROOT, template, choice.elements),
                choice.formed,
                null,
                DdpSettings.caveats(
                        choice.search, Message.of("advice.counts_elements", Message.alternatives(widths)), caveat));
    }

    /** The best cap in bytes is tried as a count of each type's elements. */
    private static Optional<Choice> best(
            Framework.SettingRequest job, BucketCapRule rule, Collection<List<Integer>> buffers) {
        BucketCapSearch search = BucketCapSearch.of(job.gradients(), job.cost(), rule, job.limits());
        List<Long> widths = widthsOf(job);
        return search.best().stream()
                .flatMap(point -> widths.stream()
                        .map(width -> Math.max(
                                1,
                                point.roundCap(width)
                                        .setScale(0, RoundingMode.HALF_UP)
                                        .longValue())))
                .map(elements -> new Choice(elements, formed(job, rule, buffers, elements), search))
                .min(Comparator.comparingLong(choice -> choice.formed.finishNs()));
    }

    private static BucketSchedule formed(
            Framework.SettingRequest job, BucketCapRule rule, Collection<List<Integer>> buffers, long cap) {
        Gradients all = job.lists().all;
        List<Integer> ends = buffers.stream()
                .flatMap(members -> rule
                        .ends(
                                new Gradients(
                                        members.stream()
                                                .mapToLong(index -> all.bytes(index, index + 1)
                                                        / widthOf(job.types().get(index)))
                                                .toArray(),
                                        new long[members.size()]),
                                cap)
                        .stream()
                        .map(members::get))
                .sorted()
                .toList();
        return job.lists().areSeveral() ? job.lists().replay(job.cost(), ends) : rule.replay(all, job.cost(), ends);
    }

    private static List<Long> widthsOf(Framework.SettingRequest job) {
        return Lists.distinctSorted(job.types(), ElementSettings::widthOf);
    }

    /** That of float32 if the type is not known. */
    private static long widthOf(DataType type) {
        return type == DataType.UNKNOWN ? Float.BYTES : type.bytesOf(1);
    }

    private static List<Integer> indicesOf(Framework.SettingRequest job) {
        return IntStream.range(0, job.types().size()).boxed().toList();
    }
}
