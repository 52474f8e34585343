package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.result.ImportStatus;
import dev.ridgeline.store.RunPack;
import dev.ridgeline.store.RunTarget;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pack of a batch. All the packs of one job make one run, in whichever order they come. */
record PackImport(Path file, RunPack pack, List<CaptureSource> sources, RunTarget target) {
    /** @param name the user's; null for the pack's own */
    static PackImport plan(
            Path file, RunPack pack, List<CaptureSource> sources, @Nullable String name, Workspace workspace) {
        Set<String> locations =
                sources.stream().map(source -> source.location().toString()).collect(Collectors.toSet());
        RunTarget own = new RunTarget(requireNonNullElse(name, pack.name()), true, file.toString(), Set.of());
        Optional<StoredRun> known = workspace.runs().stream()
                .filter(run -> run.job() != null
                        && run.job().id().equals(pack.job().id())
                        && (name == null || own.names(run.name())))
                .findFirst();
        StoredRun run = known.orElseGet(() -> {
            String made = workspace.create(own);
            pack.addTo(made, workspace);
            return workspace.run(made);
        });
        return new PackImport(file, pack, sources, new RunTarget(run.name(), true, run.source(), locations, true));
    }

    /** After its captures. Returns a row for its summary. */
    Optional<ImportResult> finish(Workspace workspace) {
        pack.addTo(target.name(), workspace);
        if (workspace.run(target.name()).members().isEmpty()
                && workspace
                        .userData()
                        .documents(target.name(), UserData.Kind.SUMMARY)
                        .isEmpty()) {
            workspace.remove(target.name());
        }
        return Optional.of(new ImportResult(
                        file,
                        "summary",
                        ImportStatus.IMPORTED,
                        target.name(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        Message.of("import.summary", Message.count(pack.job().captures(), "capture")),
                        List.of()))
                .filter(row -> pack.hasSummary());
    }
}
