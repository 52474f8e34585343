package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.shell.MainPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;

class OperatorsWindowTest extends WindowCase {
    @Test
    void aDroppedFileIsFilteredComparedAndLeadsToKernelsAndRawProfiles() throws IOException {
        Path results = Files.copy(
                Commands.HOME.resolve("samples/op-results/synthetic-results.csv"),
                folder.resolve("synthetic-results.csv"));
        Files.writeString(
                Files.createDirectories(folder.resolve("msprof/op/conv_256/dynamic"))
                        .resolve("op_summary_1.csv"),
                "Op Name,OP Type,Task Start Time(us),Task Duration(us)\ndyn_op_conv_256,Conv2D,100,1462\n");
        openOn(Commands.SAMPLE, "KERNELS");
        interact(() -> resources.shell.importPaths(List.of(results)));
        assertThat(texts("#ops-summary"))
                .singleElement()
                .asString()
                .startsWith("Cases: 11 (3 failed, 1 not checked, 6 passed, 1 not run). dyn/cst is 1.09");
        assertThat(resources.shell.page.get()).isEqualTo(MainPage.OPERATORS);

        interact(() -> lookup("#ops-statuses").<String>queryComboBox().setValue("FAILED"));
        assertThat(texts("#op-results")).contains("100,TRAP", "top_k_wide").doesNotContain("conv_256");
        clickOn("#ops-rerun");
        interact(() -> assertThat(Clipboard.getSystemClipboard().getString())
                .isEqualTo("-t softmax_odd,gather_tail,top_k_wide"));
        interact(() -> lookup("#ops-statuses").<String>queryComboBox().setValue(""));

        picked = Commands.HOME.resolve("samples/op-results/synthetic-baseline.csv");
        clickOn("#ops-baseline");
        assertThat(texts("#ops-summary").get(0)).contains("1 newly failing, 2 slower");
        fill("#ops-share", "20");
        assertThat(texts("#ops-summary").get(0)).doesNotContain("slower");
        clickOn("#ops-noBaseline");

        clickOn("#page-operators");
        settle();
        clickOn(lookup("#kernel-totals").lookup("Conv2D").<Node>query()).clickOn("#kernels-tests");
        assertThat(texts("#op-results")).contains("conv_256", "1.50").doesNotContain("matmul_4608");
        doubleClickOn(cell("#op-results", "1.46"));
        assertThat(texts("#details")).anyMatch(text -> text.contains("Conv2D"));

        clickOn("#page-operators").clickOn("#ops-raw");
        assertThat(run().session.run.name()).isEqualTo("conv_256-dynamic");
        assertThat(titles()).contains("Ascend Hardware");
    }
}
