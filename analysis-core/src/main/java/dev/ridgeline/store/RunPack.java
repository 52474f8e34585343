package dev.ridgeline.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.io.AtomicFiles;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.ShortHashes;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.Lists;
import dev.ridgeline.model.RoleMap;
import dev.ridgeline.model.UserException;
import dev.ridgeline.text.Message;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A run in one file: a zip of its captures' folders, with this record beside them. It is stored, so components are only added.
 *
 * @param roles by capture, as are the clocks
 */
public record RunPack(
        int formatVersion,
        String name,
        StoredRun.Job job,
        Map<String, String> roles,
        Map<String, ClockOffset> clocks,
        List<UserData.AnchoredMarker> markers,
        String notes,
        List<Document> documents) {
    public static final String EXTENSION = ".ridgeline";
    private static final String FILE = "ridgeline-run.json";
    private static final int FORMAT_VERSION = 1;
    private static final int BUFFER_BYTES = 1 << 18;

    /** @param kind a {@link UserData.Kind}; one of a later release is passed over */
    record Document(String kind, String name, String body) {}

    /**
     * Cached results stay behind, since no workspace trusts another's. Returns the file's size.
     *
     * @param members those of the run's whose timelines it holds
     * @param summary tables of the whole run, as JSON by their commands
     */
    public static long write(
            StoredRun run,
            List<StoredRun.Member> members,
            Map<String, String> summary,
            UserData data,
            Path file,
            Progress progress)
            throws IOException {
        StoredRun.Job job = requireNonNullElse(
                run.job(),
                new StoredRun.Job(
                        ShortHashes.shortHex(run.members().stream()
                                .map(StoredRun.Member::id)
                                .sorted()
                                .collect(Collectors.joining())),
                        run.dense(),
                        run.members().size()));
        RunPack pack = new RunPack(
                FORMAT_VERSION,
                run.name(),
                job,
                members.stream()
                        .filter(member -> member.role() != null)
                        .collect(Collectors.toMap(StoredRun.Member::id, member -> requireNonNull(member.role()))),
                members.stream().collect(Collectors.toMap(StoredRun.Member::id, StoredRun.Member::clock)),
                List.copyOf(data.anchoredMarkers(run.name()).values()),
                data.notes(run.name()),
                carriedKinds()
                        .flatMap(kind -> (kind == UserData.Kind.SUMMARY && !summary.isEmpty()
                                        ? summary
                                        : data.documents(run.name(), kind))
                                .entrySet().stream()
                                        .map(each -> new Document(kind.name(), each.getKey(), each.getValue())))
                        .toList());
        return AtomicFiles.replace(file, unfinished -> {
            try (ZipOutputStream zip =
                    new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(unfinished), BUFFER_BYTES))) {
                zip.setLevel(Deflater.BEST_SPEED);
                zip.putNextEntry(new ZipEntry(FILE));
                zip.write(JsonFiles.toText(pack).getBytes(StandardCharsets.UTF_8));
                for (StoredRun.Member member : members) {
                    add(member.open(), zip, progress);
                }
            }
            return Files.size(unfinished);
        });
    }

    /** Empty unless an unpacked archive is a pack. */
    public static Optional<RunPack> readIn(Path folder, Path shownAs) {
        if (!Files.isRegularFile(folder.resolve(FILE))) {
            return Optional.empty();
        }
        try {
            JsonNode tree = JsonFiles.readTree(folder.resolve(FILE));
            if (tree.path("format_version").asInt() > FORMAT_VERSION) {
                throw new UserException(
                        "store.newer_format",
                        shownAs,
                        tree.path("format_version").asInt(),
                        FORMAT_VERSION);
            }
            RunPack pack = JsonFiles.convert(tree, RunPack.class);
            // These are read with every listing of the runs, which a bad one would stop.
            pack.documentsOf(UserData.Kind.ROLE_MAP)
                    .forEach(map -> JsonFiles.fromText(map.body, RoleMap.class, Message.verbatim(shownAs)));
            pack.documentsOf(UserData.Kind.KERNEL_MAP)
                    .forEach(map -> JsonFiles.fromText(map.body, KernelMap.class, Message.verbatim(shownAs)));
            return Optional.of(pack);
        } catch (IOException damaged) {
            throw new UserException("store.pack_damaged", shownAs, damaged);
        }
    }

    public RunPack {
        roles = Map.copyOf(roles);
        clocks = Map.copyOf(clocks);
        markers = List.copyOf(markers);
        documents = List.copyOf(documents);
        name = name.isBlank() ? "run" : name;
    }

    /** Adds what its sender made to a run. Nothing that the run has is replaced, and what the user then removes stays away. */
    public void addTo(String run, Workspace workspace) {
        UserData data = workspace.userData();
        workspace.setClocks(run, clocks);
        data.putDocument(run, UserData.Kind.JOB, "", JsonFiles.toText(job));
        String stamp = ShortHashes.shortHex(JsonFiles.toText(this));
        if (data.documents(run, UserData.Kind.PACK).containsKey(stamp)) {
            return;
        }
        Set<UserData.AnchoredMarker> known =
                Set.copyOf(data.anchoredMarkers(run).values());
        data.addMarkers(
                run, markers.stream().filter(marker -> !known.contains(marker)).toList());
        String own = data.notes(run);
        if (!own.contains(notes)) {
            data.putNotes(run, notes.contains(own) ? notes : own + "\n\n" + notes);
        }
        carriedKinds().forEach(kind -> {
            Set<String> taken = data.documents(run, kind).keySet();
            documentsOf(kind)
                    .filter(each -> !taken.contains(each.name))
                    .forEach(each -> data.putDocument(run, kind, each.name, each.body));
        });
        data.putDocument(run, UserData.Kind.PACK, stamp, "{}");
    }

    public boolean hasSummary() {
        return documentsOf(UserData.Kind.SUMMARY).findAny().isPresent();
    }

    private Stream<Document> documentsOf(UserData.Kind kind) {
        return documents.stream().filter(each -> each.kind.equals(kind.name()));
    }

    private static Stream<UserData.Kind> carriedKinds() {
        return Stream.of(UserData.Kind.values())
                .filter(kind -> !Set.of(UserData.Kind.NOTES, UserData.Kind.PACK, UserData.Kind.JOB)
                        .contains(kind));
    }

    private static void add(StoredCapture capture, ZipOutputStream zip, Progress progress) throws IOException {
        for (String name : Lists.concat(
                List.of(Manifest.FILE),
                capture.manifest().files().keySet().stream().sorted().toList())) {
            zip.putNextEntry(new ZipEntry("captures/" + capture.manifest().id() + "/" + name));
            try (InputStream in = SourceStreams.open(
                    name.equals(Manifest.FILE) ? capture.folder().resolve(name) : capture.verified(name), progress)) {
                in.transferTo(zip);
            }
        }
    }
}
