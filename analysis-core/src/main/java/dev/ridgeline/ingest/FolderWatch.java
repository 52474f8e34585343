package dev.ridgeline.ingest;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.SourceFormat;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Tells when a running job has finished writing a capture. No marker that a profiler leaves can be trusted, so all the capture's files must
 * have stayed as they are for a while, and its import must then find nothing cut short. It looks again and again, since shared file systems
 * report no changes.
 */
public final class FolderWatch {
    /** @param sinceNs when it was first seen like this */
    private record FileState(long bytes, FileTime modified, long sinceNs, boolean isSettled) {}

    private final List<Path> folders;
    private final Path workspace;
    private final long quietNs;
    private NavigableMap<String, FileState> files = new TreeMap<>();
    private final Set<String> justSettled = new TreeSet<>();
    private long lastChangeNs;

    public FolderWatch(List<Path> folders, Path workspace, Duration quiet, long nowNs) throws IOException {
        this.folders = new ArrayList<>();
        for (Path folder : folders) {
            this.folders.add(folder.toRealPath());
        }
        this.workspace = workspace.toRealPath();
        this.quietNs = quiet.toNanos();
        this.lastChangeNs = nowNs;
    }

    /** Returns whether some file has come to rest since the last look, so that an import is worth trying. */
    public boolean look(long nowNs) throws IOException {
        NavigableMap<String, FileState> seen = new TreeMap<>();
        justSettled.clear();
        for (Path folder : folders) {
            Files.walkFileTree(
                    folder, EnumSet.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
                            return each.equals(workspace) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            seen.put(file.toString(), stateOf(file.toString(), attributes, nowNs));
                            return FileVisitResult.CONTINUE;
                        }
                        /** Profilers delete their temporary files. */
                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException gone) {
                            return FileVisitResult.CONTINUE;
                        }
                    });
        }
        // A database is finished only when its journal goes.
        files.keySet().stream().filter(file -> !seen.containsKey(file)).forEach(justSettled::add);
        files = seen;
        return !justSettled.isEmpty();
    }

    /** For how long nothing has changed, if all has come to rest. */
    public Duration idleAt(long nowNs) {
        return files.values().stream().allMatch(FileState::isSettled)
                ? Duration.ofNanos(nowNs - lastChangeNs)
                : Duration.ZERO;
    }

    /** Only once for each state of its files. */
    boolean isReady(CaptureSource source) {
        List<String> own = Stream.concat(
                        filesOf(source.location()),
                        source.facts().archiveStamp != null
                                ? Stream.empty()
                                : source.allFiles().stream().map(Path::toString))
                .toList();
        String location = source.location().toString();
        return own.stream()
                        .allMatch(file -> files.containsKey(file)
                                ? requireNonNull(files.get(file)).isSettled
                                : folders.stream().noneMatch(Path.of(file)::startsWith))
                && own.stream().noneMatch(file -> files.containsKey(file + "-journal"))
                && (own.stream().anyMatch(justSettled::contains)
                        || justSettled.stream()
                                .anyMatch(file -> !files.containsKey(file) && file.startsWith(location)));
    }

    /** What is raw, missing, unreadable or without its timeline may just not be written yet. An archive that is cut gives nothing. */
    void leaveOutUnfinished(ImportPlan plan) {
        plan.items.removeIf(item -> item.source().format().isRaw()
                || Set.of(
                                SourceFormat.KERNEL_CSV,
                                SourceFormat.VENDOR_TABLE,
                                SourceFormat.MEMORY_CSV,
                                SourceFormat.MSPROF_CSV)
                        .contains(item.source().format())
                || plan.failures.stream()
                        .anyMatch(failure -> item.source().location().startsWith(failure.path())));
        plan.failures.removeIf(failure -> !justSettled.contains(failure.path().toString()));
        plan.notes.clear();
    }

    /** Those under it, or the archive that it lies in. */
    private Stream<String> filesOf(Path location) {
        String folder = location + location.getFileSystem().getSeparator();
        return Stream.concat(
                files.subMap(folder, folder + Character.MAX_VALUE).keySet().stream(),
                Stream.iterate(location, Objects::nonNull, Path::getParent)
                        .map(Path::toString)
                        .filter(files::containsKey));
    }

    private FileState stateOf(String file, BasicFileAttributes now, long nowNs) {
        FileState before = files.get(file);
        if (before == null || before.bytes != now.size() || !before.modified.equals(now.lastModifiedTime())) {
            lastChangeNs = nowNs;
            return new FileState(now.size(), now.lastModifiedTime(), nowNs, false);
        } else if (before.isSettled || nowNs - before.sinceNs < quietNs) {
            return before;
        }
        justSettled.add(file);
        return new FileState(before.bytes, before.modified, before.sinceNs, true);
    }
}
