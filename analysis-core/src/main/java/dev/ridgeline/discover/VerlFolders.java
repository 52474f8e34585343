package dev.ridgeline.discover;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.dialect.RlRoleNames;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RolloutReplica;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folders that verl puts its captures in. */
final class VerlFolders {
    private VerlFolders() {}

    /** Many jobs have a folder named train, so that name counts only beside a role's folder. */
    static boolean holdsWholeSteps(Path folder) {
        Path above = folder.getParent();
        return folder.endsWith(RlRoleNames.WHOLE_STEP_FOLDER)
                || (folder.endsWith(RlRoleNames.TRAIN_FOLDER)
                        && above != null
                        && FolderListing.listOrEmpty(above).subfolders().stream()
                                .anyMatch(beside ->
                                        RlRoleNames.roleOfFolder(String.valueOf(beside.getFileName())) != null));
    }

    /** Tells a capture of a rollout replica which one it is in. */
    static void noteReplica(CaptureSource source) {
        Path folder = source.location().getParent();
        Integer number = folder == null ? null : RlRoleNames.replicaOfFolder(String.valueOf(folder.getFileName()));
        Integer rank = source.facts().rank;
        if (number == null || rank == null) {
            return;
        }
        List<Integer> ranks = Lists.distinctSorted(
                FolderListing.listOrEmpty(folder).subfolders(),
                beside -> InfoFiles.read(InfoFiles.in(FolderListing.listOrEmpty(beside)), null).rank);

        int size = requireNonNullElse(
                source.facts().worldSize, ranks.isEmpty() ? rank + 1 : ranks.get(ranks.size() - 1) + 1);
        // A replica that was given the job's ranks does not begin at 0, and keeps them.
        if (number == 0 || ranks.contains(0) || (source.facts().worldSize != null && countsWithinReplica(source))) {
            Stream.of(source, source.otherExport())
                    .filter(Objects::nonNull)
                    .forEach(export -> export.facts().replica = new RolloutReplica(number, size));
        }
    }

    /** As an engine of its own names its workers. */
    private static boolean countsWithinReplica(CaptureSource source) {
        return FolderListing.plainName(source.location()).matches("dp\\d+_pp\\d+_tp\\d+.*");
    }
}
