package dev.ridgeline.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.testing.Commands;
import dev.ridgeline.ui.shell.RunViewKind;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each table of the window, saved as CSV, is what the command line prints. */
class SameFiguresEverywhereTest extends WindowCase {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "synthetic-parallel|overview steps steps; communication groups groups; idle idle-names idle --by name; idle idle-stretches idle --top 200",
                "synthetic-verl|overview steps steps --infer-steps; gradients backward backward --infer-steps; "
                        + "roles role-spans roles; roles role-totals roles --by role; ranks rank-list ranks; "
                        + "ranks links ranks --by link; kernels kernel-totals kernels; fusion plans fusion --target ddp",
                "alexnet-ddp-db|overview steps steps; gradients backward backward; "
                        + "ranks rank-list ranks; ranks links ranks --by link; kernels kernel-totals kernels; fusion plans fusion --target ddp"
            })
    void theWindowsTablesAreTheCommandLines(String run, String tables) throws IOException {
        openOn(
                run.startsWith("synthetic") ? Commands.SAMPLE.resolveSibling(run) : Commands.realCapture(run),
                "OVERVIEW");
        press("#fold-steps");
        for (String table : tables.split("; ")) {
            List<String> words = List.of(table.split(" "));
            interact(() ->
                    resources.shell.view.set(RunViewKind.valueOf(words.get(0).toUpperCase(Locale.ROOT))));
            settle();
            interact(() -> lookup("#" + words.get(1))
                    .queryTableView()
                    .getContextMenu()
                    .getItems()
                    .get(2)
                    .fire());
            settle();

            assertThat(Files.readAllLines(folder.resolve(words.get(1) + ".csv")))
                    .as(table)
                    .containsExactlyInAnyOrderElementsOf(commands()
                            .run(Stream.concat(words.stream().skip(2), Stream.of(run, "--format", "csv"))
                                    .toArray())
                            .out()
                            .lines()
                            .toList());
        }
    }
}
