package dev.ridgeline.store;

import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.arrow.AccessMode;
import dev.ridgeline.store.arrow.ArrowTable;
import dev.ridgeline.store.arrow.ColumnSpec;
import dev.ridgeline.store.tables.CaptureTable;
import dev.ridgeline.text.WarningCode;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A capture's folder. It holds nothing open: the caller closes the tables that it opens. */
public record StoredCapture(Path folder, Manifest manifest, KernelMap kernelMap) {
    /** Only a gradient tuning run's capture has this file. */
    public static final String GRADIENT_SUMMARY = "gradients.json";

    static final Pattern FILE_NAME = Pattern.compile("(?!manifest|results)[a-z_]+\\.(?:arrow|json)");

    /** The files that have matched their checksums, each with the time of its last change. */
    private static final Set<List<Object>> VERIFIED = ConcurrentHashMap.newKeySet();

    public StoredCapture(Path folder, Manifest manifest) {
        this(folder, manifest, KernelMap.NONE);
    }

    public static StoredCapture at(Path folder) {
        return new StoredCapture(folder, Manifest.read(folder));
    }

    /** The capture in that folder, unless its manifest is damaged or a file is missing or cut. */
    public static Optional<StoredCapture> ifWhole(Path folder) {
        try {
            return Files.isDirectory(folder)
                    ? Optional.of(at(folder))
                            .filter(capture -> capture.manifest().isWholeIn(folder))
                    : Optional.empty();
        } catch (RidgelineException damaged) {
            // Only damage has a cause. A newer format is refused, and must not be overwritten.
            if (damaged.getCause() == null) {
                throw damaged;
            }
            return Optional.empty();
        }
    }

    /** Like {@link #ifWhole}, and every file also matches its checksum. This reads all of it. */
    public static Optional<StoredCapture> ifIntact(Path folder) {
        return ifWhole(folder)
                .filter(capture -> capture.manifest.files().keySet().stream()
                        .allMatch(name -> capture.matchesChecksum(name, false)));
    }

    /** What the import noted, and whether a reader has been corrected since. */
    public List<Note> notes() {
        if (manifest.source().readerVersion() >= Manifest.OLDEST_CORRECT_READER) {
            return manifest.notes();
        }
        Note outdated = Note.of(WarningCode.OUTDATED_IMPORT, "store.outdated");
        return Lists.concat(manifest.notes(), List.of(outdated));
    }

    public Optional<GradientSummary> gradientSummary() {
        Path file = folder.resolve(GRADIENT_SUMMARY);
        try {
            return manifest.files().containsKey(GRADIENT_SUMMARY)
                    ? Optional.of(JsonFiles.read(verified(GRADIENT_SUMMARY), GradientSummary.class))
                    : Optional.empty();
        } catch (IOException failure) {
            throw new UserException("store.unreadable", file, failure);
        }
    }

    /** False for an optional table that the source had nothing for, and for one that is newer than the capture. */
    public boolean has(CaptureTable<?> table) {
        return manifest.files().containsKey(table.fileName());
    }

    /** What an analysis says if the capture was imported before there was such a table. */
    public Optional<Note> noteIfOlderThan(CaptureTable<?> table) {
        return manifest.source().readerVersion() >= table.since()
                ? Optional.empty()
                : Optional.of(Note.of(WarningCode.OUTDATED_IMPORT, "store.older_than_table", table.name()));
    }

    /** Ask {@link #has} first, unless every capture has the table. */
    public <F extends Enum<F> & ColumnSpec> ArrowTable<F> open(CaptureTable<F> table, AccessMode access) {
        return ArrowTable.open(verified(table.fileName()), access);
    }

    public StringTable strings(AccessMode access) {
        return new StringTable(open(CaptureTable.STRINGS, access));
    }

    /** What the user's map makes of each name, by its id; null where it says nothing. */
    public IntFunction<@Nullable CollectiveKind> mappedKinds() {
        Int2ObjectMap<CollectiveKind> kinds = new Int2ObjectOpenHashMap<>();
        if (!kernelMap.equals(KernelMap.NONE)) {
            try (StringTable names = strings(AccessMode.STREAMED)) {
                for (int name = 0; name < names.size(); name++) {
                    CollectiveKind kind = kernelMap.kindOf(names.get(name));
                    if (kind != null) {
                        kinds.put(name, kind);
                    }
                }
            }
        }
        return kinds::get;
    }

    /** Damage inside a file would otherwise give wrong figures, and no error. */
    Path verified(String name) {
        if (!matchesChecksum(name, true)) {
            throw new UserException(
                    "store.damaged", folder.resolve(name), manifest.source().path());
        }
        return folder.resolve(name);
    }

    /** @param trustsEarlierCheck whether to skip a file that has matched and has not been written since */
    private boolean matchesChecksum(String name, boolean trustsEarlierCheck) {
        Path file = folder.resolve(name);
        try {
            List<Object> version = List.of(file, Files.getLastModifiedTime(file));
            if (trustsEarlierCheck && VERIFIED.contains(version)) {
                return true;
            }
            boolean matches =
                    Manifest.FileCheck.of(file).equals(manifest.files().get(name));
            if (matches) {
                VERIFIED.add(version);
            }
            return matches;
        } catch (NoSuchFileException missing) {
            return false;
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }
}
