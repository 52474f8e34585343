package dev.ridgeline.store;

import dev.ridgeline.model.Failures;
import dev.ridgeline.model.GradientSummary;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.arrow.Access;
import dev.ridgeline.store.arrow.Table;
import dev.ridgeline.store.tables.Arguments;
import dev.ridgeline.store.tables.LaneRows;
import dev.ridgeline.store.tables.Lanes;
import dev.ridgeline.store.tables.Links;
import dev.ridgeline.store.tables.Marks;
import dev.ridgeline.store.tables.SampleGroups;
import dev.ridgeline.store.tables.Samples;
import dev.ridgeline.store.tables.SliceGroups;
import dev.ridgeline.store.tables.Slices;
import dev.ridgeline.store.tables.Strings;
import dev.ridgeline.store.tables.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A capture's folder. It holds nothing open: the caller closes the tables that it opens. */
public record StoredCapture(Path folder, Manifest manifest) {
    /** Only a gradient tuning run's capture has this file. */
    public static final String GRADIENT_SUMMARY = "gradients.json";

    public static StoredCapture at(Path folder) {
        return new StoredCapture(folder, Manifest.read(folder));
    }

    /** The capture in that folder, unless it is missing or damaged. */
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

    /** What the import noted, and whether a reader has been corrected since. */
    public List<Note> notes() {
        if (manifest.source().readerVersion() >= Manifest.READER_VERSION) {
            return manifest.notes();
        }
        Note outdated = Note.of(
                "outdated_import",
                "It was imported by a reader that has since been corrected. Import its source again, if you still have it.");
        return Stream.concat(manifest.notes().stream(), Stream.of(outdated)).toList();
    }

    public Optional<GradientSummary> gradientSummary() {
        Path file = folder.resolve(GRADIENT_SUMMARY);
        try {
            return manifest.files().containsKey(GRADIENT_SUMMARY)
                    ? Optional.of(JsonFiles.read(file, GradientSummary.class))
                    : Optional.empty();
        } catch (IOException failure) {
            throw new RidgelineException(
                    "%s cannot be read (%s). Import the profile again.".formatted(file, Failures.reason(failure)),
                    failure);
        }
    }

    public Table<Slices> slices(Access access) {
        return Table.open(folder.resolve(Slices.FILE), access);
    }

    public Table<SliceGroups> sliceGroups(Access access) {
        return Table.open(folder.resolve(SliceGroups.FILE), access);
    }

    public Table<SampleGroups> sampleGroups(Access access) {
        return Table.open(folder.resolve(SampleGroups.FILE), access);
    }

    public Table<LaneRows> rows(Access access) {
        return Table.open(folder.resolve(LaneRows.FILE), access);
    }

    public Table<Lanes> lanes(Access access) {
        return Table.open(folder.resolve(Lanes.FILE), access);
    }

    public Table<Tasks> tasks(Access access) {
        return Table.open(folder.resolve(Tasks.FILE), access);
    }

    public Table<Marks> marks(Access access) {
        return Table.open(folder.resolve(Marks.FILE), access);
    }

    public Table<Links> links(Access access) {
        return Table.open(folder.resolve(Links.FILE), access);
    }

    public Table<Samples> samples(Access access) {
        return Table.open(folder.resolve(Samples.FILE), access);
    }

    public Table<Arguments> arguments(Access access) {
        return Table.open(folder.resolve(Arguments.FILE), access);
    }

    public StringTable strings(Access access) {
        return new StringTable(Table.open(folder.resolve(Strings.FILE), access));
    }
}
