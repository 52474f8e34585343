package dev.ridgeline.read.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Writes an archive's entries under one folder. It never makes a link, so a path that is inside the folder by name is
 * inside it on disk. A failure to write is thrown unchecked, to tell it from damage to the archive.
 */
final class EntryWriter {
    private static final Pattern WANTED_NAME =
            Pattern.compile("(?i).*(?:\\.(?:jsonl?|ndjson|csv|db|db-wal|txt|arrow|zip|tar|tgz)"
                    + SourceStreams.PACKED_SUFFIX + "?|(?:info\\.json|start_info)\\.\\d+)");
    private static final Pattern WANTED_START =
            Pattern.compile("(?s)(?:\u00EF\u00BB\u00BF)?\\s*(?:[\\[{]|SQLite format 3).*");
    private static final int FIRST_BYTES = 64;
    private static final int MAX_DEPTH = 64;
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_PATH_BYTES = 3_000;

    final Progress progress;

    private final Path folder;
    private final ExpansionBudget budget;
    private final byte[] buffer = new byte[256 * 1024];
    private int refused;

    EntryWriter(Path folder, ExpansionBudget budget, Progress progress) {
        this.folder = folder;
        this.budget = budget;
        this.progress = bytes -> progress.advance(0);
    }

    void refuse() {
        budget.spendEntry();
        refused++;
    }

    void addFolder(String name) {
        if (!name.matches("[./]*")) {
            placeOf(name).ifPresent(this::makeFolder);
        }
    }

    /** Returns whether all of the content was read. Checkpoints, data sets and raw device data are passed over. */
    boolean addFile(String name, InputStream content) throws IOException {
        Optional<Path> place = placeOf(name).filter(path -> makeFolder(requireNonNull(path.getParent())));
        if (place.isEmpty() || Files.isDirectory(place.get())) {
            return false;
        }
        int count = content.readNBytes(buffer, 0, FIRST_BYTES);
        if (!WANTED_NAME.matcher(name).matches()
                && !WANTED_START
                        .matcher(new String(buffer, 0, count, ISO_8859_1))
                        .matches()) {
            return false;
        }
        try (OutputStream out = openFile(place.get())) {
            for (; count >= 0; count = content.read(buffer)) {
                budget.spendBytes(count);
                progress.advance(0);
                write(out, count);
            }
        }
        return true;
    }

    /** Tar stores a second name of one file as a link to the first. */
    void addCopy(String name, String original) throws IOException {
        Optional<Path> source = placeOf(original).filter(Files::isRegularFile);
        if (source.isPresent() && !placeOf(name).equals(source)) {
            try (InputStream in = Files.newInputStream(source.get())) {
                addFile(name, in);
            }
        }
    }

    void discard(String name) throws IOException {
        Files.delete(placeOf(name).orElseThrow());
    }

    List<Note> notes(Path archive) {
        return refused == 0
                ? List.of()
                : List.of(Note.of(
                        WarningCode.ENTRIES_REFUSED, "read.archive.refused", archive, Message.count(refused, "item")));
    }

    private Optional<Path> placeOf(String name) {
        budget.spendEntry();
        List<String> parts = Arrays.stream(name.split("[/\\\\]"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        boolean sound = !parts.isEmpty()
                && parts.size() <= MAX_DEPTH
                && name.getBytes(UTF_8).length <= MAX_PATH_BYTES
                && parts.stream().noneMatch(part -> part.equals("..") || part.getBytes(UTF_8).length > MAX_NAME_BYTES);
        try {
            // A leading slash is dropped, as tar itself does.
            Path place = folder.resolve(String.join("/", parts)).normalize();
            if (sound && place.startsWith(folder) && !place.equals(folder)) {
                return Optional.of(place);
            }
        } catch (InvalidPathException impossibleName) {
            // Counted below.
        }
        refused++;
        return Optional.empty();
    }

    private boolean makeFolder(Path path) {
        for (Path part = path; part != null && part.startsWith(folder); part = part.getParent()) {
            if (Files.isRegularFile(part)) {
                refused++;
                return false;
            }
        }
        try {
            Files.createDirectories(path);
            return true;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static OutputStream openFile(Path path) {
        try {
            return Files.newOutputStream(path);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void write(OutputStream out, int count) {
        try {
            out.write(buffer, 0, count);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
