package dev.ridgeline.discover;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A gradient tuning run's work folder: its list of gradients, with a profile of any layout in or beside it. */
final class TuningRunLayout {
    private static final String SUMMARY = "gradient_summary.csv";

    private TuningRunLayout() {}

    /** Looks from the capture's files upwards, to the top of the search or else to the folder that holds the capture. */
    static CaptureSource complete(CaptureSource source, Path top) {
        List<Path> tasks = Stream.of(
                        FileRole.DATABASE, FileRole.TIMELINE, FileRole.KERNEL_TABLE, FileRole.LEGACY_TIMELINE)
                .flatMap(fileRole -> source.files(fileRole).stream())
                .toList();
        Path folder = tasks.isEmpty() ? null : tasks.get(0).getParent();
        for (;
                folder != null
                        && (folder.startsWith(top)
                                || folder.startsWith(source.location())
                                || folder.equals(source.location().getParent()));
                folder = folder.getParent()) {
            for (String name : List.of(SUMMARY, SUMMARY + ".gz")) {
                if (Files.exists(folder.resolve(name))) {
                    return source.with(FileRole.GRADIENT_SUMMARY, folder.resolve(name));
                }
            }
        }
        return source;
    }
}
