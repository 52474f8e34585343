package dev.ridgeline.discover;

import java.nio.file.Path;
import java.util.List;

/**
 * What one layout finds in a folder.
 *
 * @param taken the files and folders that are the layout's, read or not; nothing else is looked for in them
 */
record LayoutMatch(List<CaptureSource> sources, List<Path> taken) {
    static final LayoutMatch NONE = new LayoutMatch(List.of(), List.of());
}
