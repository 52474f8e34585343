package dev.ridgeline.store;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.FileUtils;

/** A temporary folder in the workspace. A lock file beside it tells other processes that its owner is alive. */
public final class ScratchFolder implements AutoCloseable {
    private static final String LOCK_SUFFIX = ".lock";

    /** Closing any channel on a file drops this process's lock on it, so our own must never be probed. */
    private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

    public final Path path;
    private final FileChannel lock;

    private ScratchFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    static ScratchFolder create(Path parent) throws IOException {
        Files.createDirectories(parent);
        while (true) {
            String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
            OURS.add(name);
            ScratchFolder scratch = new ScratchFolder(
                    parent.resolve(name),
                    FileChannel.open(
                            parent.resolve(name + LOCK_SUFFIX),
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.WRITE));
            try {
                // Another process may have taken the file for abandoned before we locked it.
                if (scratch.lock.tryLock() != null && Files.exists(scratch.lockFile())) {
                    Files.createDirectory(scratch.path);
                    return scratch;
                }
            } catch (IOException failure) {
                scratch.close();
                throw failure;
            }
            scratch.close();
        }
    }

    /** What cannot be deleted now is left for a later call. */
    static void deleteAbandoned(Path parent) {
        for (String entry : requireNonNullElse(parent.toFile().list(), new String[0])) {
            String name = entry.substring(0, Math.max(0, entry.length() - LOCK_SUFFIX.length()));
            if (entry.endsWith(LOCK_SUFFIX) && name.matches("[0-9a-f]{1,16}") && !OURS.contains(name)) {
                deleteIfAbandoned(parent.resolve(name), parent.resolve(entry));
            }
        }
    }

    /** Returns whether all of it is gone. Windows will not delete a file that is still mapped. */
    static boolean deleteTree(Path tree) {
        return FileUtils.deleteQuietly(tree.toFile()) || Files.notExists(tree);
    }

    @Override
    public void close() {
        try (lock) {
            if (deleteTree(path)) {
                Files.deleteIfExists(lockFile());
            }
        } catch (IOException leftForTheNextImport) {
            // It is unlocked now, and so counts as abandoned.
        } finally {
            OURS.remove(path.getFileName().toString());
        }
    }

    private Path lockFile() {
        return path.resolveSibling(path.getFileName() + LOCK_SUFFIX);
    }

    private static synchronized void deleteIfAbandoned(Path folder, Path lockFile) {
        try (FileChannel probe = FileChannel.open(lockFile, StandardOpenOption.WRITE)) {
            if (probe.tryLock() != null && deleteTree(folder)) {
                Files.delete(lockFile);
            }
        } catch (IOException goneOrNotOurs) {
            // Its owner has just finished, or we may not write here.
        }
    }
}
