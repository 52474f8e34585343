package dev.ridgeline.discover;

import dev.ridgeline.model.SourceFacts;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** MindSpore's old folder, which all ranks share. The number in a file's name is its rank. */
final class LegacyLayout {
    private static final Pattern STEPS = Pattern.compile("step_trace_raw_(\\d{1,9})_detail_time\\.csv");
    private static final Pattern TIMELINE = Pattern.compile("(?:ascend_)?timeline_display_(\\d{1,9})\\.json");

    private LegacyLayout() {}

    static Claim claim(Folder folder) {
        SortedSet<Integer> ranks = new TreeSet<>();
        Stream.of(STEPS, TIMELINE)
                .forEach(name -> folder.matching(name).forEach(file -> ranks.add(InfoFiles.numberIn(name, file))));
        if (ranks.isEmpty()) {
            return Claim.NONE;
        }
        // The traces under hccl_info are details of single collectives, not captures.
        Stream<Path> details = folder.subfolders().stream()
                .filter(subfolder -> Folder.plainName(subfolder).startsWith("hccl_info"));
        return new Claim(
                ranks.stream().map(rank -> source(folder, rank)).toList(),
                Stream.concat(folder.files().stream(), details).toList());
    }

    private static CaptureSource source(Folder folder, int rank) {
        List<Path> steps = folder.matching(STEPS).stream()
                .filter(file -> Objects.equals(InfoFiles.numberIn(STEPS, file), rank))
                .limit(1)
                .toList();
        List<Path> timelines = folder.matching(TIMELINE).stream()
                .filter(file -> Objects.equals(InfoFiles.numberIn(TIMELINE, file), rank))
                .limit(1)
                .toList();
        List<Path> origins = Stream.of("min_cycle_counter_", "output_timeline_data_")
                .flatMap(name -> folder.named(name + rank + ".txt").stream())
                .limit(1)
                .toList();
        SourceFacts facts = new SourceFacts();
        facts.rank = rank;
        return new CaptureSource(
                steps.isEmpty() ? timelines.get(0) : steps.get(0),
                SourceFormat.MINDSPORE_LEGACY,
                Map.of(Part.LEGACY_STEPS, steps, Part.LEGACY_TIMELINE, timelines, Part.LEGACY_ORIGIN, origins),
                facts);
    }
}
