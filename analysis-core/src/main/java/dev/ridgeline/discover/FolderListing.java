package dev.ridgeline.discover;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.io.SourceStreams;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One folder's entries, listed once for all the layouts that look at them. */
record FolderListing(Path path, List<Path> files, List<Path> subfolders) {
    private static final Pattern PACKED_ENDING = Pattern.compile(SourceStreams.PACKED_SUFFIX + "$");

    static FolderListing list(Path path) throws IOException {
        List<Path> files = new ArrayList<>();
        List<Path> subfolders = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            for (Path entry : entries) {
                if (Files.isDirectory(entry)) {
                    subfolders.add(entry);
                } else if (Files.isRegularFile(entry)) {
                    files.add(entry);
                }
            }
        } catch (DirectoryIteratorException failure) {
            throw requireNonNull(failure.getCause());
        }
        files.sort(null);
        subfolders.sort(null);
        return new FolderListing(path, files, subfolders);
    }

    /** For a look sideways or upwards, where an unreadable folder only means that nothing is there. */
    static FolderListing listOrEmpty(@Nullable Path path) {
        try {
            return path == null ? new FolderListing(Path.of(""), List.of(), List.of()) : list(path);
        } catch (IOException unreadable) {
            return new FolderListing(requireNonNull(path), List.of(), List.of());
        }
    }

    /** A file's name as patterns see it: in lower case, without {@code .gz} or the like. */
    static String plainName(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return PACKED_ENDING.matcher(name).replaceFirst("");
    }

    /** The files whose plain name matches. Of a file and its packed copy, only the first. */
    List<Path> matching(Pattern name) {
        Set<String> seen = new HashSet<>();
        return files.stream()
                .filter(file -> name.matcher(plainName(file)).matches() && seen.add(plainName(file)))
                .toList();
    }

    List<Path> named(String name) {
        return files.stream()
                .filter(file -> plainName(file).equals(name))
                .limit(1)
                .toList();
    }

    FolderListing without(Set<Path> taken) {
        return new FolderListing(
                path,
                files.stream().filter(file -> !taken.contains(file)).toList(),
                subfolders.stream()
                        .filter(subfolder -> !taken.contains(subfolder))
                        .toList());
    }
}
