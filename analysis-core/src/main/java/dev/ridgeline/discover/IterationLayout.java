package dev.ridgeline.discover;

import dev.ridgeline.model.SmallJson;
import dev.ridgeline.model.SourceFacts;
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
final class IterationLayout {
    /** A kind, the device, the model and the iteration. */
    private static final Pattern TIMELINE =
            Pattern.compile("(msprof|task_time|hccl|step_trace)_(\\d{1,6})_(\\d{1,10})_(\\d{1,9})\\.json");

    private static final Pattern SUMMARY = Pattern.compile("op_summary(?:_\\d+){2,}\\.csv");

    private record Piece(Path file, String kind, int device, long model, int iteration) {
        static Piece of(Path file) {
            MatchResult name = TIMELINE.matcher(Folder.plainName(file))
                    .results()
                    .findFirst()
                    .orElseThrow();
            return new Piece(
                    file,
                    name.group(1),
                    Integer.parseInt(name.group(2)),
                    Long.parseLong(name.group(3)),
                    Integer.parseInt(name.group(4)));
        }
    }

    private IterationLayout() {}

    /** Claims a device's folder, or a folder of timelines that was taken out of one. */
    static Claim claim(Folder folder) {
        boolean isDeviceFolder = folder.matching(TIMELINE).isEmpty();
        Folder timelines =
                isDeviceFolder && folder.subfolders().contains(folder.path().resolve("timeline"))
                        ? Folder.peek(folder.path().resolve("timeline"))
                        : folder;
        List<Piece> pieces = timelines.matching(TIMELINE).stream()
                .map(Piece::of)
                .sorted(Comparator.comparingLong(Piece::model).thenComparingInt(Piece::iteration))
                .toList();
        if (pieces.isEmpty()) {
            return Claim.NONE;
        }
        Folder device = isDeviceFolder ? folder : Folder.peek(folder.path().getParent());
        Map<Integer, List<Piece>> byDevice =
                pieces.stream().collect(Collectors.groupingBy(Piece::device, TreeMap::new, Collectors.toList()));
        List<CaptureSource> sources = byDevice.values().stream()
                .map(own ->
                        source(byDevice.size() == 1 ? folder.path() : own.get(0).file(), device, own))
                .toList();
        return new Claim(sources, isDeviceFolder ? folder.subfolders() : folder.files());
    }

    private static CaptureSource source(Path location, Folder folder, List<Piece> pieces) {
        int device = pieces.get(0).device();
        Set<List<Long>> whole = pieces.stream()
                .filter(piece -> piece.kind().equals("msprof"))
                .map(IterationLayout::iterationOf)
                .collect(Collectors.toSet());
        Set<Long> models = new HashSet<>();
        Map<Part, List<Path>> files = new EnumMap<>(Part.class);
        // The task and communication files repeat parts of their iteration's whole one.
        files.put(
                Part.TIMELINE,
                pieces.stream()
                        .filter(piece -> piece.kind().equals("msprof")
                                || (!piece.kind().equals("step_trace") && !whole.contains(iterationOf(piece))))
                        .map(Piece::file)
                        .toList());
        // Each step trace of a model is a copy that holds all of its iterations.
        files.put(
                Part.STEP_TRACE,
                pieces.stream()
                        .filter(piece -> piece.kind().equals("step_trace") && models.add(piece.model()))
                        .map(Piece::file)
                        .toList());
        files.put(
                Part.KERNEL_TABLE, Folder.peek(folder.path().resolve("summary")).matching(SUMMARY));
        files.put(
                Part.INFO,
                Stream.of("info.json.", "start_info.")
                        .flatMap(name -> folder.named(name + device).stream())
                        .toList());
        SourceFacts facts = new SourceFacts();
        facts.device = device;
        for (Path file : folder.named("info.json." + device)) {
            SmallJson info = InfoFiles.parse(file, facts);
            facts.rank = info.get("rank_id").index();
            facts.host = info.get("hostname").text().isEmpty()
                    ? null
                    : info.get("hostname").text();
        }
        folder.named("start_info." + device).forEach(file -> setUnixTime(InfoFiles.parse(file, facts), facts));
        return new CaptureSource(location, SourceFormat.MSPROF_ITERATIONS, files, facts);
    }

    /** The events are on the monotonic clock. */
    private static void setUnixTime(SmallJson start, SourceFacts facts) {
        Long unixMicros = start.get("collectionTimeBegin").number();
        Long monotonicNs = start.get("clockMonotonicRaw").number();
        if (unixMicros != null
                && monotonicNs != null
                && monotonicNs >= 0
                && unixMicros > monotonicNs / 1000
                && unixMicros < Long.MAX_VALUE / 4000) {
            facts.timeBaseNs = unixMicros * 1000 - monotonicNs;
            facts.recordedAt = Instant.ofEpochMilli(unixMicros / 1000);
        }
    }

    private static List<Long> iterationOf(Piece piece) {
        return List.of(piece.model(), (long) piece.iteration());
    }
}
