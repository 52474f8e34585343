package dev.ridgeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.testing.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FusionCommandTest {
    @TempDir
    Path folder;

    private Commands commands;
    private Path list;

    /** With a start-up of 100 and 1 a byte, [0, 2] ends at 500 and one bucket at 598. */
    @BeforeEach
    void listThreeGradients() throws IOException {
        commands = new Commands(folder.resolve("workspace"));
        list = Files.writeString(
                folder.resolve("list.csv"),
                "name,ready_ns,bytes,dtype,group\nb,99,100,fp16,\"a\"\"b\"\na,0,100,fp16,\"a\"\"b\"\nc,198,100,fp16,\"a\"\"b\"\n");
    }

    @Test
    void aListHasAVerdictOnlyWithACurrentSplit() {
        Commands.Result alone = ask();
        Commands.Result compared = ask("--current", 2);

        assertThat(alone.json().get("verdict").isNull()).isTrue();
        assertThat(alone.column("plan"))
                .startsWith("recommended")
                .contains("mg_wfbp", "vendor_search")
                .doesNotContain("current");
        assertThat(alone.rows().get(0).toString()).contains("\"finish_ns\":500", "\"ends\":[0,2]");
        assertThat(alone.err()).contains("not in order of ready_ns");
        assertThat(compared.json().toString())
                .contains("\"verdict\":\"improves\"", "\"gain_ns\":98", "\"origin\":\"given\"");
        assertThat(ask("--max-buckets", 1).rows().get(0).get("finish_ns").asLong())
                .isEqualTo(598);
        assertThat(ask("--max-buckets", 2, "--max-bucket-bytes", 150).err()).contains("at least 3 buckets");
    }

    @Test
    void eachTargetCountsInItsOwnTerms() {
        assertThat(setting("hccl-index")).endsWith("by_idx([0, 2], group=\"a\\U00000022b\")");
        assertThat(setting("mindspore")).contains("\"config\": [1, 2]");
        assertThat(setting("ddp")).contains("bucket_cap_mb_list=[0.000096, 0.000191]");
        assertThat(Stream.of(setting("hccl-size")
                                .replaceAll("(?s).*\\[|].*", "")
                                .split(", "))
                        .mapToDouble(Double::parseDouble)
                        .reduce(0, Double::sum))
                .isEqualTo(100);
        // A gradient has 50 elements.
        Commands.Result megatron = ask("--target", "megatron");
        long elements = Long.parseLong(megatron.json().get("setting").asText().replaceAll("\\D", ""));
        assertThat(megatron.rows().get(1).get("buckets").asLong())
                .isEqualTo(elements <= 50 ? 3 : elements <= 100 ? 2 : 1);
        assertThat(megatron.column("plan").get(1)).isEqualTo("exported");
    }

    @Test
    void aBankKeepsItsOtherEntriesAndABackupAndACorruptOneIsLeftAlone() throws IOException {
        String other =
                "{\"modelhash\":\"7\",\"modelvalue\":{\"gradientSize\":[5],\"gradientTime\":[18446744073709551615]}}";
        Path bank = Files.writeString(folder.resolve("Ascend910B_gradient_fusion.json"), "[" + other + "]");

        assertThat(ask("--target", "bank", "-o", bank).err()).contains("timings, not this split", "is a guess");
        ask("--target", "bank", "-o", bank);

        assertThat(Files.readString(bank))
                .isEqualTo(
                        "[" + other
                                + ",{\"modelhash\":\"14686393246385041850\",\"modelvalue\":{\"gradientSize\":[100,100,100],\"gradientTime\":[0,99,99]}}]");
        assertThat(Files.readString(folder.resolve(bank.getFileName() + ".1.bak")))
                .isEqualTo("[" + other + "]");
        assertThat(commands.json("fusion", "--bank", bank).err()).contains("Choose exactly one with --hash");
        assertThat(commands.json(
                                "fusion",
                                "--bank",
                                bank,
                                "--hash",
                                "14686393246385041850",
                                "--alpha-ns",
                                100,
                                "--ns-per-byte",
                                1)
                        .rows()
                        .get(0)
                        .get("finish_ns")
                        .asLong())
                .isEqualTo(500);

        Files.writeString(bank, "[{\"modelhash\":");
        Commands.Result refused = ask("--target", "bank", "-o", bank);
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("not valid JSON", "left as it is");
        assertThat(Files.readString(bank)).isEqualTo("[{\"modelhash\":");
    }

    @Test
    void theVendorsBankIsReadAndItsHashIsGuessed() {
        Path bank = Commands.realCapture("../fusion/Ascend910A_gradient_fusion.json");

        Commands.Result result =
                commands.json("fusion", "--bank", bank, "--target", "bank", "-o", folder.resolve("copy.json"));

        assertThat(result.json().get("setting").asText()).contains("15294858920613849201");
        assertThat(result.rows())
                .anyMatch(row -> row.toString().contains("hccl_default")
                        && row.get("ends").toString().equals("[106,160]"));
    }

    @Test
    void theDdpRuleGivesTheBucketsOfARealResNetJob() throws IOException {
        JsonNode resNet = new ObjectMapper()
                .readTree(Commands.realCapture("../fusion/cases.json").toFile())
                .get("cases")
                .valueStream()
                .filter(given -> given.get("name").asText().equals("resnet50-ib"))
                .findFirst()
                .orElseThrow();
        Files.writeString(
                list,
                resNet.get("bytes")
                        .valueStream()
                        .map(bytes -> bytes + ",0")
                        .collect(Collectors.joining("\n", "bytes,ready_ns\n", "\n")));

        JsonNode recorded = commands.json("backward", Commands.realCapture("gpu-resnet-ddp"))
                .rows()
                .get(0)
                .get("bucket_bytes");

        assertThat(recorded).hasSize(5);
        assertThat(ask().rows())
                .filteredOn(row -> row.get("plan").asText().equals("ddp_default"))
                .map(row -> row.get("bucket_bytes"))
                .containsExactly(recorded);
    }

    @Test
    void aClusterGivesACostAndSaysThatItIsAModel() throws IOException {
        Path topology = Files.writeString(
                folder.resolve("cluster.json"),
                "{\"levels\": [{\"ranks\": 8, \"algorithm\": \"H-D\"}, {\"ranks\": 4}]}");

        assertThat(commands.json("fusion", "--cost", "all-reduce", "--bytes", 1 << 20, "--bandwidth", 10.48576)
                        .column("time_ns"))
                .containsExactly("291950");
        Commands.Result whatIf = commands.json("fusion", Commands.SAMPLE, "--topology", topology);
        assertThat(whatIf.json().get("cost").toString()).contains("1226200", "modelled");
        assertThat(whatIf.json().get("cost"))
                .isEqualTo(commands.json("fusion", Commands.SAMPLE, "--servers", 4, "--algorithm", "h-d")
                        .json()
                        .get("cost"));
        assertThat(whatIf.json().get("verdict").asText()).isNotEqualTo("not_the_bottleneck");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertThat(Stream.of(
                                List.of("--target", "jax"),
                                List.of("--target", "bank"),
                                List.of("--max-buckets", 0),
                                List.of("--algorithm", "sa"),
                                List.of("--devices", 0),
                                List.of("--bytes", 1),
                                List.of(Commands.SAMPLE))
                        .map(options -> ask(options.toArray()).status()))
                .containsOnly(2);
        assertThat(commands.run("fusion", "--cost", "gather", "--bytes", 1, "--algorithm", "tree")
                        .err())
                .contains("no formula for gather by tree");
        assertThat(ask("--current", "0,1").err()).contains("ending with 2");
        Files.writeString(list, "bytes,ready_ns\n4,1\nfour,2\n");
        assertThat(ask().err()).contains("list.csv, line 3", "\"four\" is not a number");
        Files.writeString(list, "bytes;ready_ns\n16.000;1\n");
        assertThat(ask().err()).contains("line 2", "thousands mark");
        Files.writeString(list, "name,bytes,ready_ns\na,4,1\nb,4,2\nTotal,8,3\n");
        assertThat(ask().err()).contains("line 4", "was left out");
    }

    private String setting(String target) {
        return ask("--target", target).json().get("setting").asText();
    }

    private Commands.Result ask(Object... options) {
        return commands.json(Stream.concat(
                        Stream.of("fusion", "--gradients", list, "--alpha-ns", 100, "--ns-per-byte", 1),
                        Arrays.stream(options))
                .toArray());
    }
}
