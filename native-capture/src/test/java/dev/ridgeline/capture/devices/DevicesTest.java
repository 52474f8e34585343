package dev.ridgeline.capture.devices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ridgeline.capture.doubles.FakeCann;
import dev.ridgeline.capture.doubles.SharedData;
import dev.ridgeline.capture.machine.LocalTarget;
import dev.ridgeline.capture.machine.TargetShell;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledOnOs(OS.LINUX)
class DevicesTest {
    private static final NpuSmiReport NO_SMI = NpuSmiReport.parse("");

    /** Synthetic, after the vendor's description of the 950 layout. */
    private static final String LAYOUT_950 = """
            some banner\r
            | npu-smi 25.7.rc1                 Version: 25.7.rc1 |\r
            | NPU ID | Name      | Health       | Power(W)    Temp(C)           Hugepages-Usage(page) |\r
            |        |           | Bus-Id       | NPU Util(%) Memory-Usage(MB)  HBM-Usage(MB)         |\r
            +========+===========+==============+=====================================================+\r
            | 6      | Ascend950 | Warning      | 201.5       51                0    / 0              |\r
            |        |           | 0000:71:00.0 | 87          0    / 0          101234/ 131072        |\r
            | NPU ID | Process id | Process name | Process memory(MB) | Process id in container |\r
            | 6      | 4711       | python       | 96000              | 12                      |\r
            """;

    @TempDir
    Path folder;

    @Test
    void theRealOutputsGiveTheirExpectedValues() throws IOException {
        Path data = SharedData.data("npu-smi");
        JsonNode all = new ObjectMapper().readTree(data.resolve("expected.json").toFile());
        assertThat(all).hasSize(6);
        for (Map.Entry<String, JsonNode> file : all.properties()) {
            NpuSmiReport report = NpuSmiReport.parse(Files.readString(data.resolve(file.getKey())));
            assertThat(report.version())
                    .isEqualTo(file.getValue().get("version").asText());
            assertThat(report.chips())
                    .as(file.getKey())
                    .containsExactlyElementsOf(file.getValue()
                            .get("chips")
                            .valueStream()
                            .map(DevicesTest::chipOf)
                            .toList());
            assertThat(report.processes())
                    .as(file.getKey())
                    .containsExactlyElementsOf(file.getValue()
                            .get("processes")
                            .valueStream()
                            .map(row -> new NpuSmiReport.DeviceProcess(
                                    row.get("npuId").asInt(),
                                    row.get("chipId").asInt(),
                                    row.get("pid").asLong(),
                                    row.get("name").asText(""),
                                    row.get("memoryMb").asLong()))
                            .toList());
        }
    }

    @Property(seed = "8", tries = 200)
    void aCutOutputNeverInventsAChip(@ForAll @net.jqwik.api.constraints.IntRange(max = 700) int length) {
        assertThat(NpuSmiReport.parse(LAYOUT_950.substring(0, Math.min(length, LAYOUT_950.length())))
                        .chips())
                .allMatch(chip -> chip.device() == 6);
    }

    @Test
    void npuSmiAloneIsEnough() {
        DeviceInventory.Device device =
                scan(new FakeCann(folder).scenario("smi", LAYOUT_950)).devices().get(0);

        assertThat(device)
                .isEqualTo(new DeviceInventory.Device(
                        6,
                        0,
                        "Ascend950",
                        true,
                        new NpuSmiReport.Chip(
                                6,
                                0,
                                null,
                                "Ascend950",
                                "Warning",
                                "0000:71:00.0",
                                201.5,
                                51.0,
                                87.0,
                                new NpuSmiReport.MemoryUse(0, 0),
                                new NpuSmiReport.MemoryUse(101_234, 131_072)),
                        List.of(4711L)));
    }

    @Test
    void aclCountsAllDevicesAndTheVariableFiltersOnce() throws Exception {
        FakeCann cann = new FakeCann(folder)
                .withLibraries(false)
                .scenario("smi-hangs", "")
                .exporting("ASCEND_RT_VISIBLE_DEVICES=0,1,2");
        // A prefix takes the route of a remote machine, through Python.
        DeviceInventory found = new DeviceScanner(
                        new TargetShell(new LocalTarget(), List.of("env")), cann.root.toString(), Duration.ofSeconds(2))
                .scan();

        assertThat(found.devices())
                .extracting(DeviceInventory.Device::name, DeviceInventory.Device::visible)
                .containsExactly(
                        tuple("Ascend910B", true),
                        tuple("Ascend910B", true),
                        tuple("Ascend910B", true),
                        tuple("Ascend910B", false));
        assertThat(found.notes()).singleElement().asString().contains("gave no answer");
    }

    @Test
    void aChildJvmReadsTheOldLayoutAndItsCrashIsSurvived() throws Exception {
        FakeCann cann = new FakeCann(folder)
                .withLibraries(true)
                .scenario("smi", "dcmi module initialize failed. ret is -8001\n")
                .exporting("FAKE_NO_SOC_NAME=1");
        assertThat(scan(cann).devices()).hasSize(4).allMatch(device -> device.name() == null);

        DeviceInventory crashed = scan(cann.exporting("FAKE_DRIVER_CRASHES=1"));
        assertThat(crashed.devices()).isEmpty();
        assertThat(crashed.notes())
                .singleElement()
                .asString()
                .contains("No NPU was found", "ACL gave no count", "ret is -8001");
    }

    @Test
    void withoutAclTheDeviceNodesCount() {
        List<String> nodes = Stream.concat(
                        IntStream.range(0, 64).mapToObj(id -> "davinci" + id),
                        Stream.of("davinci_manager", "vdavinci100", "devmm_svm"))
                .toList();

        assertThat(DeviceInventory.of(Message.EMPTY, null, nodes, NO_SMI, null, List.of())
                        .devices())
                .hasSize(64);
        assertThat(DeviceInventory.of(Message.EMPTY, null, List.of(), NO_SMI, null, List.of())
                        .devices())
                .isEmpty();
        assertThat(DeviceInventory.of(Message.EMPTY, null, List.of("davinci12", "davinci4"), NO_SMI, "1", List.of())
                        .devices())
                .extracting(DeviceInventory.Device::id, DeviceInventory.Device::visible)
                .containsExactly(tuple(4, false), tuple(12, true));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "|0,1,2,3,4,5,6,7",
                "''|''",
                "NoDevFiles|''",
                "0,1,2|0,1,2",
                "4,5|4,5",
                "1,3,8|1,3",
                "1,3,x,5|1,3",
                "1, 2,3|1",
                "9|''",
                "3,1|''",
                "1,2,2|''"
            })
    void theVariableIsReadAsTheRuntimeReadsIt(String value, String usable) {
        assertThat(VisibleDevices.valueFor(VisibleDevices.usable(value, 8))).isEqualTo(usable);
    }

    @Test
    void theVariableIsListedAndWrittenAsSchedulersDo() {
        assertThat(VisibleDevices.listed("0,1,2")).containsExactly("0", "1", "2");
        assertThat(VisibleDevices.listed(null)).isNull();
        assertThat(VisibleDevices.listed("")).isEmpty();
        assertThat(VisibleDevices.listed("NoDevFiles")).isEmpty();
        assertThat(VisibleDevices.valueFor(List.of(2, 0, 1, 2))).isEqualTo("0,1,2");

        assertThat(DeviceInventory.of(
                                Message.EMPTY,
                                new DeviceInventory.Counted(8, null),
                                List.of(),
                                NO_SMI,
                                "1,3,x,5",
                                List.of())
                        .notes())
                .singleElement()
                .asString()
                .contains("only 1,3");
    }

    @Test
    void theToolkitIsSearchedFor() {
        FakeCann cann = new FakeCann(folder);
        TargetShell machine =
                new TargetShell(new LocalTarget(), List.of("env", "-u", "ASCEND_HOME_PATH", "HOME=" + folder));
        assumeTrue(!Files.exists(Path.of("/usr/local/Ascend")), "a real CANN comes first");

        assertThat(CannInstallation.find(machine, ""))
                .isEqualTo(new CannInstallation(cann.root + "/set_env.sh", "8.2.RC1"));
        assertThatThrownBy(() -> CannInstallation.find(machine, "/no where"))
                .hasMessageContaining("CANN was not found")
                .hasMessageContaining("/no where");
    }

    private static DeviceInventory scan(FakeCann cann) {
        return new DeviceScanner(new TargetShell(new LocalTarget(), List.of()), cann.root.toString()).scan();
    }

    private static NpuSmiReport.Chip chipOf(JsonNode row) {
        JsonNode stated = row.get(row.get("phyId").isNull() ? "deviceId" : "phyId");
        return new NpuSmiReport.Chip(
                row.get("npuId").asInt(),
                row.get("chipId").asInt(),
                stated.isNull() ? null : stated.asInt(),
                row.get("name").asText(),
                row.get("health").asText(),
                row.get("busId").textValue(),
                row.get("powerW").isNull() ? null : row.get("powerW").asDouble(),
                row.get("tempC").asDouble(),
                row.get("aiCorePercent").asDouble(),
                useOf(row, "memory"),
                useOf(row, "hbm"));
    }

    private static NpuSmiReport.MemoryUse useOf(JsonNode row, String what) {
        return row.get(what + "UsedMb").isNull()
                ? null
                : new NpuSmiReport.MemoryUse(
                        row.get(what + "UsedMb").asLong(),
                        row.get(what + "TotalMb").asLong());
    }
}
