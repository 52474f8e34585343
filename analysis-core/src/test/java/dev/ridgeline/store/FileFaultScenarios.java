package dev.ridgeline.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.CaptureImport;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.RunSummary;
import dev.ridgeline.testing.Captures;
import dev.ridgeline.testing.Trace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** The process of {@link FileFaultsTest}. Each synthetic run has one kernel, and is known by that kernel's time. */
final class FileFaultScenarios {
    static final String WORKSPACE = "workspace";
    private static final Map<String, Long> BEFORE = Map.of("kept", 10_000L, "other", 20_000L);

    private final Path folder;
    private final Path root;

    private FileFaultScenarios(Path folder) {
        this.folder = folder;
        root = folder.resolve(WORKSPACE);
    }

    public static void main(String[] arguments) throws IOException {
        new FileFaultScenarios(Path.of(arguments[0])).runAll();
    }

    private void runAll() throws IOException {
        use(importing("kept", 10));
        use(importing("other", 20));
        try (Workspace workspace = new Workspace(root)) {
            for (StoredRun run : workspace.runs()) {
                workspace.userData().addMarker(run, run.members().get(0), "mine", 5);
                workspace.userData().putDocument(run.name(), UserData.Kind.LANE_LAYOUT, "pinned", "{}");
            }
        }
        Path stored = Files.move(root, folder.resolve("stored"));
        failEach(
                "import",
                "ok",
                stored,
                importing("new", 30),
                Map.of("kept", 10_000L, "other", 20_000L, "new", 30_000L));
        failEach("import again", "ok", stored, importing("other", 400), Map.of("kept", 10_000L, "other", 400_000L));
        failEach(
                "remove",
                "okf",
                stored,
                ridgeline -> ridgeline.runs().stream()
                        .map(RunSummary::name)
                        .filter("other"::equals)
                        .forEach(ridgeline::remove),
                Map.of("kept", 10_000L));

        Path damaged = folder.resolve("damaged");
        PathUtils.copyDirectory(stored, damaged);
        Files.writeString(damaged.resolve("catalog.db"), "not a database".repeat(100));
        failEach("rebuild", "ok", damaged, Ridgeline::runs, BEFORE);

        // As the first release left it.
        for (Path file : Captures.filesUnder(stored)) {
            if (file.endsWith("catalog-copy.db") || file.endsWith(RunMemberships.FILE)) {
                Files.delete(file);
            }
        }
        failEach("upgrade", "okf", stored, Ridgeline::runs, BEFORE);
    }

    /** @param modes as in file_faults.c */
    private void failEach(String name, String modes, Path start, Consumer<Ridgeline> action, Map<String, Long> after)
            throws IOException {
        for (char mode : modes.toCharArray()) {
            int passes = 0;
            for (boolean failed = true; failed; passes++) {
                String context = "%s, mode %c, after %d calls".formatted(name, mode, passes);
                ScratchFolder.deleteTree(root);
                PathUtils.copyDirectory(start, root);
                control(mode, passes);
                RidgelineException failure = failureOf(action);
                failed = control('-', 0);

                assertThat(contents(context))
                        .as(context)
                        .isIn(failure == null ? List.of(after) : List.of(BEFORE, after));
                if (failure != null) {
                    assertThat(failed && mode != 'f')
                            .as("%s: %s", context, failure.getCause())
                            .isTrue();
                    use(action);
                    assertThat(contents(context)).as(context + ", done again").isEqualTo(after);
                }
            }
            assertThat(passes).as("calls of " + name).isGreaterThan(5);
            System.out.println(name + " " + mode + " " + passes);
        }
    }

    /** Any other exception would reach the user as a stack trace. */
    private RidgelineException failureOf(Consumer<Ridgeline> action) {
        try {
            use(action);
            return null;
        } catch (RidgelineException explained) {
            return explained;
        }
    }

    private Map<String, Long> contents(String context) {
        Map<String, Long> computingNs = new HashMap<>();
        try (Workspace workspace = new Workspace(root)) {
            for (StoredRun run : workspace.runs()) {
                assertThat(run.members())
                        .as(context)
                        .hasSize(1)
                        .allMatch(member ->
                                StoredCapture.ifIntact(member.folder()).isPresent());
                computingNs.put(
                        run.name(),
                        RunAnalysis.of(run).steps().rows().get(0).figures().computingNs());
                if (BEFORE.containsKey(run.name())) {
                    assertThat(workspace.userData().markers(run)).as(context).hasSize(1);
                    assertThat(workspace.userData().documents(run.name(), UserData.Kind.LANE_LAYOUT))
                            .as(context)
                            .containsKey("pinned");
                }
            }
        }
        return computingNs;
    }

    private Consumer<Ridgeline> importing(String run, int kernelUs) throws IOException {
        Path source = Trace.ascend().kernel("Add", 10, kernelUs).writeTo(folder.resolve(run));
        return ridgeline -> {
            CaptureImport row = ridgeline
                    .importPaths(List.of(source), ImportOptions.defaults())
                    .rows()
                    .get(0);
            if (row.capture() == null) {
                assertThat(row.message()).contains(WORKSPACE).doesNotContain("Exception");
                throw new UserException("common.embedded", row.message());
            }
        };
    }

    private void use(Consumer<Ridgeline> action) {
        try (Ridgeline ridgeline = Ridgeline.open(root)) {
            action.accept(ridgeline);
        }
    }

    private static boolean control(char mode, int passes) {
        return new File("/faults/" + mode + "/" + passes).mkdir();
    }
}
