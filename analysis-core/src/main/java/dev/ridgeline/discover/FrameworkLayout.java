package dev.ridgeline.discover;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The output of a framework's profiler: parsed files in one folder, usually with info files in the folder above. */
final class FrameworkLayout {
    private static final Pattern DATABASE = Pattern.compile("ascend_pytorch_profiler(?:_(\\d{1,9}))?\\.db");

    private FrameworkLayout() {}

    static List<CaptureSource> find(Folder output) {
        List<Path> databases = output.matching(DATABASE);
        List<Path> timelines = output.named("trace_view.json");
        if (databases.isEmpty() && timelines.isEmpty()) {
            return List.of();
        }
        Folder above = Folder.peek(output.path().getParent());
        Folder root = InfoFiles.in(output).isEmpty() && !InfoFiles.in(above).isEmpty() ? above : output;
        Map<Part, List<Path>> files = new EnumMap<>(Part.class);
        files.put(Part.INFO, InfoFiles.in(root));
        files.put(Part.ANALYSIS_DATABASE, output.named("analysis.db"));
        files.put(Part.COMMUNICATION_SUMMARY, output.named("communication.json"));
        if (databases.isEmpty()) {
            files.put(Part.TIMELINE, timelines);
            files.put(Part.KERNEL_TABLE, output.named("kernel_details.csv"));
            return List.of(new CaptureSource(
                    root.path(), SourceFormat.TORCH_NPU_TEXT, files, InfoFiles.read(InfoFiles.in(root), null)));
        }
        files.put(Part.DATABASE, List.of(databases.get(0)));
        return List.of(new CaptureSource(
                root.path(),
                SourceFormat.TORCH_NPU_DB,
                files,
                InfoFiles.read(InfoFiles.in(root), InfoFiles.numberIn(DATABASE, databases.get(0)))));
    }
}
