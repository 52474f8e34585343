package dev.ridgeline.discover;

import java.nio.file.Path;
import java.util.List;

/**
 * What a layout makes of one folder.
 *
 * @param taken the files and folders that are the layout's, read or not; nothing else is looked for in them
 */
record Claim(List<CaptureSource> sources, List<Path> taken) {
    static final Claim NONE = new Claim(List.of(), List.of());
}
