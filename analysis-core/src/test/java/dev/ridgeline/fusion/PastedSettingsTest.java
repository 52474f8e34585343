package dev.ridgeline.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.fusion.targets.FrameworkSetting;
import dev.ridgeline.model.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

/** Settings as their frameworks read them. */
class PastedSettingsTest {
    private static final CollectiveCost COST = new CollectiveCost(300_000, 0.2);

    @Property(tries = 200, seed = "11")
    void hcclsPercentagesAddUpInSinglePrecision(
            @ForAll @Size(min = 9, max = 60) List<@LongRange(min = 100_000, max = 9_000_000) Long> sizes,
            @ForAll Random random) {
        HcclPercentageSplit split = new HcclPercentageSplit(gradientsOf(sizes), HcclPercentageSplit.ALIGNMENT);
        List<Integer> ends = IntStream.concat(
                        random.ints(7, 0, sizes.size() - 1).distinct().sorted(), IntStream.of(sizes.size() - 1))
                .boxed()
                .toList();
        float sum = 0;
        for (double percentage : split.percentagesFor(ends)) {
            sum += (float) percentage;
        }

        assertThat(sum).isEqualTo(100f);
        assertThat(split.ends(split.percentagesFor(ends))).isEqualTo(ends);
    }

    @Example
    void megatronCountsEachTypeInItsOwnElements() {
        FrameworkSetting setting = settingFor(Framework.MEGATRON, false);
        long cap = Long.parseLong(setting.text().english().replaceAll(".* ", ""));
        List<Integer> ends = new ArrayList<>();
        long[] elements = new long[2];
        for (int index = 0; index < 20; index++) {
            elements[index % 2] += index % 2 == 0 ? 1_500_000 : 300_000;
            if (elements[index % 2] >= cap || index >= 18) {
                ends.add(index);
                elements[index % 2] = 0;
            }
        }

        assertThat(setting.formed().ends()).isEqualTo(ends).hasSizeBetween(3, 19);
    }

    @Example
    void aLaterStageOfMegatronKeepsOneBucketOfEachType() {
        FrameworkSetting setting = settingFor(Framework.MEGATRON, true);

        assertThat(setting.formed().ends()).containsExactly(18, 19);
        assertThat(setting.caveats().toString()).contains("not the first pipeline stage");
    }

    @Example
    void deepSpeedGetsAStageAndOldDdpItsFirstBucket() {
        assertThat(settingFor(Framework.DEEPSPEED, false).text().english()).contains("\"stage\": 1");
        Matcher old = Pattern.compile("FIRST_BUCKET_BYTES = (\\d+).*\\n.*bucket_cap_mb=([\\d.]+)")
                .matcher(settingFor(Framework.DDP, false).text().english());

        assertThat(old.find()).isTrue();
        assertThat(Long.parseLong(old.group(1))).isEqualTo((long) (Double.parseDouble(old.group(2)) * 1024 * 1024));
    }

    private static FrameworkSetting settingFor(Framework target, boolean laterStage) {
        List<DataType> types = IntStream.range(0, 20)
                .mapToObj(index -> index % 2 == 0 ? DataType.BFLOAT16 : DataType.FLOAT32)
                .toList();
        Gradients gradients = gradientsOf(types.stream()
                .map(type -> type == DataType.BFLOAT16 ? 3_000_000L : 1_200_000L)
                .toList());
        return target.settingFor(new Framework.SettingRequest(
                        GradientGroups.of(gradients, types),
                        COST,
                        BucketLimits.NONE,
                        null,
                        types,
                        Collections.nCopies(20, "g"),
                        laterStage))
                .orElseThrow();
    }

    private static Gradients gradientsOf(List<Long> sizes) {
        return new Gradients(
                sizes.stream().mapToLong(Long::longValue).toArray(),
                LongStream.rangeClosed(1, sizes.size())
                        .map(place -> place * 700_000)
                        .toArray());
    }
}
