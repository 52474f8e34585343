package dev.ridgeline.discover;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** msprof as it was in 2023: for each device, a folder with one set of files per iteration. */
final class MsprofIterationLayout {
    /** A kind, the device, the model and the iteration. */
    private static final Pattern TIMELINE =
            Pattern.compile("(msprof|task_time|hccl|step_trace)_(\\d{1,6})_(\\d{1,10})_(\\d{1,9})\\.json");

    private static final Pattern SUMMARY = Pattern.compile("op_summary(?:_\\d+){2,}\\.csv");

    private record IterationFile(Path file, String kind, int device, long model, int iteration) {
        static IterationFile of(Path file) {
            MatchResult name = TIMELINE.matcher(FolderListing.plainName(file))
                    .results()
                    .findFirst()
                    .orElseThrow();
            return new IterationFile(
                    file,
                    name.group(1),
                    Integer.parseInt(name.group(2)),
                    Long.parseLong(name.group(3)),
                    Integer.parseInt(name.group(4)));
        }
    }

    private MsprofIterationLayout() {}

    /** Claims a device's folder, or a folder of timelines that was taken out of one. */
    static LayoutMatch match(FolderListing folder) {
        boolean isDeviceFolder = folder.matching(TIMELINE).isEmpty();
        FolderListing timelines =
                isDeviceFolder && folder.subfolders().contains(folder.path().resolve("timeline"))
                        ? FolderListing.listOrEmpty(folder.path().resolve("timeline"))
                        : folder;
        List<IterationFile> iterationFiles = timelines.matching(TIMELINE).stream()
                .map(IterationFile::of)
                .sorted(Comparator.comparingLong(IterationFile::model).thenComparingInt(IterationFile::iteration))
                .toList();
        if (iterationFiles.isEmpty()) {
            return LayoutMatch.NONE;
        }
        FolderListing device = isDeviceFolder
                ? folder
                : FolderListing.listOrEmpty(folder.path().getParent());
        Map<Integer, List<IterationFile>> byDevice = iterationFiles.stream()
                .collect(Collectors.groupingBy(IterationFile::device, TreeMap::new, Collectors.toList()));
        List<CaptureSource> sources = byDevice.values().stream()
                .map(own ->
                        source(byDevice.size() == 1 ? folder.path() : own.get(0).file(), device, own))
                .toList();
        return new LayoutMatch(sources, isDeviceFolder ? folder.subfolders() : folder.files());
    }

    private static CaptureSource source(Path location, FolderListing folder, List<IterationFile> iterationFiles) {
        int device = iterationFiles.get(0).device();
        Set<List<Long>> whole = iterationFiles.stream()
                .filter(iterationFile -> iterationFile.kind().equals("msprof"))
                .map(MsprofIterationLayout::iterationOf)
                .collect(Collectors.toSet());
        Set<Long> models = new HashSet<>();
        Map<FileRole, List<Path>> files = new EnumMap<>(FileRole.class);
        // The task and communication files repeat parts of their iteration's whole one.
        files.put(
                FileRole.TIMELINE,
                iterationFiles.stream()
                        .filter(iterationFile -> iterationFile.kind().equals("msprof")
                                || (!iterationFile.kind().equals("step_trace")
                                        && !whole.contains(iterationOf(iterationFile))))
                        .map(IterationFile::file)
                        .toList());
        // Each step trace of a model is a copy that holds all of its iterations.
        files.put(
                FileRole.STEP_TRACE,
                iterationFiles.stream()
                        .filter(iterationFile ->
                                iterationFile.kind().equals("step_trace") && models.add(iterationFile.model()))
                        .map(IterationFile::file)
                        .toList());
        files.put(
                FileRole.KERNEL_TABLE,
                FolderListing.listOrEmpty(folder.path().resolve("summary")).matching(SUMMARY));
        files.put(
                FileRole.INFO,
                Stream.of("info.json.", "start_info.")
                        .flatMap(name -> folder.named(name + device).stream())
                        .toList());
        SourceMetadata facts = new SourceMetadata();
        facts.device = device;
        for (Path file : folder.named("info.json." + device)) {
            JsonNode info = InfoFiles.parse(file, facts);
            facts.rank = SmallJsonFiles.indexOf(info.path("rank_id"));
            facts.host = SmallJsonFiles.textOf(info.path("hostname"));
        }
        folder.named("start_info." + device).forEach(file -> setUnixTime(InfoFiles.parse(file, facts), facts));
        return new CaptureSource(location, SourceFormat.MSPROF_ITERATIONS, files, facts);
    }

    /** The events are on the monotonic clock. */
    private static void setUnixTime(JsonNode start, SourceMetadata facts) {
        long unixMicros = start.path("collectionTimeBegin").asLong(-1);
        long monotonicNs = start.path("clockMonotonicRaw").asLong(-1);
        if (monotonicNs >= 0 && unixMicros > monotonicNs / 1000 && unixMicros < Long.MAX_VALUE / 4000) {
            facts.timeBaseNs = unixMicros * 1000 - monotonicNs;
            facts.recordedAt = Instant.ofEpochMilli(unixMicros / 1000);
        }
    }

    private static List<Long> iterationOf(IterationFile iterationFile) {
        return List.of(iterationFile.model(), (long) iterationFile.iteration());
    }
}
