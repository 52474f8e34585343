package dev.ridgeline.read.ops;

import dev.ridgeline.dialect.OpTestKitStatuses;
import dev.ridgeline.model.ops.OpResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the raw profiles that the ops test kit writes under its root folder. */
public final class OpProfileFinder {
    private static final Path FOLDER = Path.of("msprof", "op");
    private static final int SEARCHED_PARENTS = 3;

    private final List<Path> roots;

    /** @param kit the root; null to look in the result file's folder and its two parents, and in the working folder */
    public OpProfileFinder(Path resultFile, @Nullable Path kit) {
        roots = (kit != null
                        ? Stream.of(kit)
                        : Stream.concat(
                                Stream.iterate(
                                                resultFile
                                                        .toAbsolutePath()
                                                        .normalize()
                                                        .getParent(),
                                                Objects::nonNull,
                                                Path::getParent)
                                        .limit(SEARCHED_PARENTS),
                                Stream.of(Path.of("").toAbsolutePath())))
                .map(root -> root.resolve(FOLDER))
                .filter(Files::isDirectory)
                .toList();
    }

    public Optional<Path> of(OpResult result) {
        String name = result.of().name();
        // A name from a file must not lead out of the folder.
        return roots.isEmpty()
                        || name.matches("\\.*|(?s).*[/\\\\:*?\"<>|\\p{Cc}].*")
                        || result.mode().isEmpty()
                ? Optional.empty()
                : roots.stream()
                        .map(root -> root.resolve(name).resolve(OpTestKitStatuses.longNameOf(result.mode())))
                        .filter(Files::isDirectory)
                        .findFirst();
    }
}
