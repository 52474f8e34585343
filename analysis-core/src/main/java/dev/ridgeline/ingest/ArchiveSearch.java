package dev.ridgeline.ingest;

import dev.ridgeline.discover.CaptureDiscovery;
import dev.ridgeline.discover.CaptureSource;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.read.archive.ArchiveReader;
import dev.ridgeline.read.archive.ExpansionBudget;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.RunPack;
import dev.ridgeline.store.ScratchFolder;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the captures in an archive, by unpacking it into the workspace. The archive then stands for a folder in their
 * locations. Its listing is cached, so that it is not unpacked again while those captures are all there.
 */
final class ArchiveSearch implements AutoCloseable {
    private static final int MAX_NESTING = 3;

    /** What grouping and the fingerprint need to know of a capture. */
    record Entry(
            String location,
            SourceFormat format,
            @Nullable SourceFormat otherFormat,
            @Nullable Integer rank,
            @Nullable Integer device,
            @Nullable Integer worldSize,
            @Nullable String host,
            @Nullable Long recordedAtSeconds,
            boolean standsAlone) {
        static Entry of(CaptureSource source) {
            SourceMetadata facts = source.facts();
            CaptureSource other = source.otherExport();
            return new Entry(
                    source.location().toString(),
                    source.format(),
                    other == null ? null : other.format(),
                    facts.rank,
                    facts.device,
                    facts.worldSize,
                    facts.host,
                    facts.recordedAt == null ? null : facts.recordedAt.getEpochSecond(),
                    facts.standsAlone);
        }

        CaptureSource toSource(String stamp) {
            SourceMetadata facts = new SourceMetadata();
            facts.rank = rank;
            facts.device = device;
            facts.worldSize = worldSize;
            facts.host = host;
            facts.recordedAt = recordedAtSeconds == null ? null : Instant.ofEpochSecond(recordedAtSeconds);
            facts.standsAlone = standsAlone;
            facts.archiveStamp = stamp;
            return new CaptureSource(
                    Path.of(location),
                    format,
                    Map.of(),
                    facts,
                    otherFormat == null ? null : new CaptureSource(Path.of(location), otherFormat, Map.of(), facts));
        }
    }

    record Listing(List<Entry> entries, List<Note> notes) {}

    /**
     * @param damage why a part of it could not be read
     * @param pack present if it is one whole run from another workspace
     */
    record Contents(List<CaptureSource> sources, List<Note> notes, List<Message> damage, Optional<RunPack> pack) {}

    private final Workspace workspace;
    private final BatchSettings settings;
    private final Progress progress;
    private @Nullable ScratchFolder scratch;

    ArchiveSearch(Workspace workspace, BatchSettings settings, Progress progress) {
        this.workspace = workspace;
        this.settings = settings;
        this.progress = progress;
    }

    Contents search(Path archive) throws IOException {
        // The 1 never changes, so that a later release can tell that the archive is the same.
        String stamp = ShortHashes.shortHex("1\n" + archive + "\n" + SourceFingerprints.stamp(archive));
        Path listingFile = workspace.root.resolve("archives").resolve(stamp + ".json");
        Optional<Contents> cached = readCachedListing(listingFile, stamp);
        if (cached.isPresent()) {
            return cached.get();
        }
        Contents contents = new Contents(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), Optional.empty());
        Optional<RunPack> pack =
                RunPack.readIn(unpack(archive, archive, stamp, new ExpansionBudget(archive), 1, contents), archive);
        if (pack.isPresent()) {
            contents.sources()
                    .forEach(source -> source.facts().role = pack.get()
                            .roles()
                            .get(String.valueOf(source.location().getFileName())));
            return new Contents(contents.sources(), contents.notes(), contents.damage(), pack);
        } else if (contents.damage().isEmpty()) {
            Files.createDirectories(listingFile.getParent());
            JsonFiles.write(
                    listingFile,
                    new Listing(contents.sources().stream().map(Entry::of).toList(), contents.notes()));
        }
        return contents;
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }

    private Optional<Contents> readCachedListing(Path listingFile, String stamp) {
        try {
            Listing listing = JsonFiles.read(listingFile, Listing.class);
            List<CaptureSource> sources = listing.entries().stream()
                    .map(entry -> entry.toSource(stamp))
                    .toList();
            boolean allThere = sources.stream()
                    .filter(source ->
                            settings.mayWant(source) && !source.format().isRaw())
                    .allMatch(source -> SourceImport.isCached(
                            SourceImport.chooseExport(source, settings, workspace), settings, workspace));
            return allThere
                    ? Optional.of(new Contents(sources, listing.notes(), List.of(), Optional.empty()))
                    : Optional.empty();
        } catch (IOException neverSeen) {
            return Optional.empty();
        }
    }

    /**
     * Returns the folder that holds its files.
     *
     * @param shownAs the archive's place as the user would name it
     */
    private Path unpack(Path archive, Path shownAs, String stamp, ExpansionBudget budget, int depth, Contents contents)
            throws IOException {
        if (scratch == null) {
            scratch = workspace.newScratch();
        }
        Path folder = Files.createTempDirectory(scratch.path, "archive").toRealPath();
        SourceMetadata paths = new SourceMetadata();
        paths.shownPaths.put(folder.toString(), shownAs.toString());
        paths.shownPaths.put(archive.toString(), shownAs.toString());
        ArchiveReader.UnpackResult unpacked = ArchiveReader.unpack(archive, folder, budget, progress);
        if (unpacked.damage() != null) {
            contents.damage().add(Message.of("import.archive_damaged", shownAs, unpacked.damage()));
        }
        CaptureDiscovery.Result result = CaptureDiscovery.search(folder, workspace.root, progress);
        Stream.concat(unpacked.notes().stream(), result.notes().stream())
                .forEach(note -> contents.notes().add(note.mapStrings(paths::pathShownAs)));
        for (CaptureSource source : result.sources()) {
            Stream.of(source, source.otherExport()).filter(Objects::nonNull).forEach(export -> {
                export.facts().archiveStamp = stamp;
                export.facts().shownPaths.putAll(paths.shownPaths);
            });
            contents.sources()
                    .add(source.at(shownAs.resolve(folder.relativize(source.location()))
                            .normalize()));
        }
        for (Path inner : result.archives()) {
            Path innerShownAs = shownAs.resolve(folder.relativize(inner));
            if (depth == MAX_NESTING) {
                contents.damage().add(Message.of("import.archive_depth", innerShownAs, MAX_NESTING));
            } else {
                unpack(inner, innerShownAs, stamp, budget, depth + 1, contents);
            }
        }
        return folder;
    }
}
