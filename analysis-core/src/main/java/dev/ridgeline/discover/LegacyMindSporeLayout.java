package dev.ridgeline.discover;

import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** MindSpore's old folder, which all ranks share. The number in a file's name is its rank. */
final class LegacyMindSporeLayout {
    private static final Pattern STEPS = Pattern.compile("step_trace_raw_(\\d{1,9})_detail_time\\.csv");
    private static final Pattern TIMELINE = Pattern.compile("(?:ascend_)?timeline_display_(\\d{1,9})\\.json");

    private LegacyMindSporeLayout() {}

    static LayoutMatch match(FolderListing folder) {
        SortedSet<Integer> ranks = new TreeSet<>();
        Stream.of(STEPS, TIMELINE)
                .forEach(name -> folder.matching(name).forEach(file -> ranks.add(InfoFiles.numberIn(name, file))));
        if (ranks.isEmpty()) {
            return LayoutMatch.NONE;
        }
        // The traces under hccl_info are details of single collectives, not captures.
        Stream<Path> details = folder.subfolders().stream()
                .filter(subfolder -> FolderListing.plainName(subfolder).startsWith("hccl_info"));
        return new LayoutMatch(
                ranks.stream().map(rank -> source(folder, rank)).toList(),
                Stream.concat(folder.files().stream(), details).toList());
    }

    private static CaptureSource source(FolderListing folder, int rank) {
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
        SourceMetadata facts = new SourceMetadata();
        facts.rank = rank;
        return new CaptureSource(
                steps.isEmpty() ? timelines.get(0) : steps.get(0),
                SourceFormat.MINDSPORE_LEGACY,
                Map.of(
                        FileRole.LEGACY_STEPS,
                        steps,
                        FileRole.LEGACY_TIMELINE,
                        timelines,
                        FileRole.LEGACY_ORIGIN,
                        origins),
                facts);
    }
}
