package dev.ridgeline.fusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.fusion.cluster.AlgorithmCoefficients;
import dev.ridgeline.fusion.cluster.ClusterLevel;
import dev.ridgeline.fusion.cluster.ClusterModel;
import dev.ridgeline.fusion.cluster.CollectiveAlgorithm;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.fusion.targets.FrameworkSetting;
import dev.ridgeline.model.DataType;
import dev.ridgeline.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferenceCasesTest {
    private record Case(Gradients gradients, CollectiveCost cost, JsonNode expected) {
        void check(BucketSchedule plan, JsonNode result) {
            assertThat(plan.finish().ns(cost)).isEqualTo(result.get("finish_ns").asDouble());
            assertThat(plan.ends()).hasSize(result.get("buckets").asInt());
        }
    }

    @Test
    void optimaBoundsCapsAndBaselinesAreReproduced() throws IOException {
        assertThat(cases()).hasSize(12).allSatisfy(given -> {
            given.check(FusionSolver.optimal(given.gradients, given.cost), given.expected.get("optimal"));
            assertThat(given.gradients.lowerBoundNs(given.cost))
                    .isEqualTo(given.expected.get("lower_bound_ns").asDouble());
            for (JsonNode limited : given.expected.get("constrained")) {
                Optional<BucketSchedule> plan = ConstrainedFusionSolver.optimal(
                        given.gradients,
                        given.cost,
                        new BucketLimits(
                                limited.path("max_buckets").asInt(Integer.MAX_VALUE),
                                limited.path("max_bucket_bytes").asLong(Long.MAX_VALUE)));
                assertThat(plan.isPresent()).isEqualTo(limited.get("feasible").asBoolean());
                plan.ifPresent(found -> given.check(found, limited));
            }
            BucketCapSearch.Point cap = BucketCapSearch.of(
                            given.gradients, given.cost, BucketCapRule.CLOSE_ON_REACHING, BucketLimits.NONE)
                    .best()
                    .orElseThrow();
            JsonNode single = given.expected.get("best_single_cap");
            given.check(BucketCapRule.CLOSE_ON_REACHING.replay(given.gradients, given.cost, cap.lowestBytes()), single);
            assertThat(List.of(cap.lowestBytes(), cap.highestBytes()))
                    .containsExactly(
                            single.get("cap_min_bytes").asLong(),
                            single.get("cap_max_bytes").asLong(Long.MAX_VALUE));
            for (BaselineSplit baseline : BaselineSplit.values()) {
                assertThat(baseline.ends(given.gradients, given.cost))
                        .as(baseline.name())
                        .isEqualTo(given.expected
                                .get("baselines")
                                .get(baseline.name().toLowerCase(Locale.ROOT))
                                .get("ends")
                                .valueStream()
                                .map(JsonNode::asInt)
                                .toList());
            }
        });
    }

    @Test
    void everyTargetsTextFormsItsOwnOptimum() throws IOException {
        assertThat(cases()).allSatisfy(given -> {
            Framework.SettingRequest job = new Framework.SettingRequest(
                    GradientGroups.of(given.gradients, Collections.nCopies(given.gradients.count(), 0)),
                    given.cost,
                    BucketLimits.NONE,
                    null,
                    Collections.nCopies(given.gradients.count(), DataType.FLOAT32),
                    Collections.nCopies(given.gradients.count(), "g"),
                    false);
            JsonNode eight = given.expected
                    .get("constrained")
                    .valueStream()
                    .filter(limited -> limited.path("max_buckets").asInt() == 8 && !limited.has("max_bucket_bytes"))
                    .findFirst()
                    .orElse(given.expected.get("optimal"));
            FrameworkSetting ddp = Framework.DDP.settingFor(job).orElseThrow();
            given.check(ddp.formed(), given.expected.get("optimal"));
            given.check(ddp.fallback(), given.expected.get("best_single_cap"));
            given.check(
                    Framework.MEGATRON.settingFor(job).orElseThrow().formed(), given.expected.get("best_single_cap"));
            Stream.of(Framework.HCCL_INDEX, Framework.HCCL_SIZE, Framework.MINDSPORE)
                    .forEach(target ->
                            given.check(target.settingFor(job).orElseThrow().formed(), eight));
            Stream.of(Framework.DEEPSPEED, Framework.HOROVOD)
                    .forEach(target -> assertThat(target.settingFor(job)
                                    .orElseThrow()
                                    .formed()
                                    .finish()
                                    .ns(given.cost))
                            .isGreaterThanOrEqualTo(
                                    given.expected.at("/optimal/finish_ns").asDouble()));
        });
    }

    @Test
    void everyRowOfTheCostTableIsReproduced() throws IOException {
        List<String> lines = Files.readAllLines(SharedData.path("fusion/cost-model.csv"));
        assertThat(lines.subList(1, lines.size())).hasSize(464).allSatisfy(line -> {
            String[] cell = line.split(",", 13);
            CollectiveOperation operation = CollectiveOperation.named(cell[0]).orElseThrow();
            // A send has one formula, whatever its algorithm is called.
            Optional<AlgorithmCoefficients> work = CollectiveAlgorithm.named(
                            operation == CollectiveOperation.SENDRECV ? "ring" : cell[1])
                    .flatMap(algorithm -> AlgorithmCoefficients.of(
                            operation,
                            algorithm,
                            Integer.parseInt(cell[2]),
                            Integer.parseInt(cell[3]),
                            Integer.parseInt(cell[4])));
            assertThat(work.isEmpty()).isEqualTo(cell[11].equals("unsupported"));
            work.ifPresent(found -> Map.of(9, found.steps(), 10, found.transfer(), 8, found.reduced())
                    .forEach((column, value) -> assertThat(value)
                            .isCloseTo(Double.parseDouble(cell[column]), within(2e-6 * value + 1e-12))));
        });
    }

    @ParameterizedTest
    @CsvSource({"1,ring,248200,0.04375", "4,H-D,1226200,0.0629688", "128,H-D,1381200,0.0691748"})
    void clustersCostWhatTheCompilersModelSays(int servers, String inside, long alphaNs, double msPerMebibyte) {
        double tenMebibytesPerMs = 10.48576;
        CollectiveCost cost = new ClusterModel(List.of(
                        ClusterLevel.server(8, CollectiveAlgorithm.named(inside).orElseThrow(), tenMebibytesPerMs),
                        ClusterLevel.network(servers, 8, CollectiveAlgorithm.HALVING_DOUBLING, tenMebibytesPerMs)))
                .costOf(CollectiveOperation.ALLREDUCE, 1);

        assertThat(cost.alphaNs()).isEqualTo(alphaNs);
        assertThat(cost.nsPerByte() * (1 << 20) / 1e6).isCloseTo(msPerMebibyte, within(1e-7));
    }

    private static List<Case> cases() throws IOException {
        return new ObjectMapper()
                .readTree(SharedData.path("fusion/cases.json").toFile())
                .get("cases")
                .valueStream()
                .map(given -> new Case(
                        new Gradients(longs(given.get("bytes")), longs(given.get("ready_ns"))),
                        new CollectiveCost(
                                given.get("alpha_ns").asLong(),
                                given.get("ns_per_byte").asDouble()),
                        given.get("expected")))
                .toList();
    }

    private static long[] longs(JsonNode array) {
        return array.valueStream().mapToLong(JsonNode::asLong).toArray();
    }
}
