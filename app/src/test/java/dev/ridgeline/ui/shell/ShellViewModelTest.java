package dev.ridgeline.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.testing.ViewModelCase;
import dev.ridgeline.ui.imports.ImportQueue;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShellViewModelTest extends ViewModelCase {
    @Test
    void runsAreOpenedImportedRenamedAndRemoved() {
        try (Ridgeline ridgeline = Ridgeline.open(commands.workspace)) {
            ShellViewModel model = new ShellViewModel(
                    workspace,
                    new ImportQueue(ridgeline, background),
                    new Preferences(workspace.userData()),
                    background);
            model.start(null);
            assertThat(openRunOf(model)).isEqualTo(SAMPLE);

            model.rename(SAMPLE, "mine");
            assertThat(openRunOf(model)).isEqualTo("mine");
            assertThat(model.runs).map(StoredRun::name).containsExactly("mine");

            model.importPaths(List.of(Commands.SAMPLE.resolveSibling("synthetic-graph")));
            assertThat(openRunOf(model)).isEqualTo("synthetic-graph");
            model.rename("mine", "synthetic-graph");
            assertThat(model.failure.get()).contains("synthetic-graph");

            model.remove("mine");
            assertThat(commands.json("list").column("run")).containsExactly("synthetic-graph");
        }
    }

    private static String openRunOf(ShellViewModel model) {
        return model.openRun().getValue().orElseThrow().session.run.name();
    }
}
