package dev.ridgeline.discover;

import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The output of torch_npu's or MindSpore's profiler: parsed files in one folder, usually with info files above it. */
final class FrameworkLayout {
    private static final Pattern DATABASE =
            Pattern.compile("ascend_(?:pytorch|mindspore)_profiler(?:_(\\d{1,9}))?\\.db");
    private static final Pattern ANALYSIS = Pattern.compile("analysis\\.db|communication_analyzer\\.db");
    private static final Pattern MEMORY = Pattern.compile("(?:memory_record|npu_module_mem)\\.csv");
    private static final Pattern SIDE_TABLE =
            Pattern.compile("(?:kernel_details|step_trace_time|op_statistic|operator_details)\\.csv");
    private static final String USUAL_NAME = "ASCEND_PROFILER_OUTPUT";

    private final FolderListing output;
    private final FolderListing root;
    private final List<Path> infos;
    private final boolean isMindSpore;

    private FrameworkLayout(FolderListing output, FolderListing root) {
        this.output = output;
        this.root = root;
        this.infos = InfoFiles.in(root);
        this.isMindSpore = InfoFiles.areMindSpores(infos)
                || output.matching(DATABASE).stream()
                        .anyMatch(file -> FolderListing.plainName(file).contains("mindspore"));
    }

    /** @param isTop whether the search began here, so that the folder above counts only if it has info files */
    static LayoutMatch match(FolderListing output, boolean isTop) {
        boolean hasOwnFiles = !output.matching(DATABASE).isEmpty()
                || !output.matching(SIDE_TABLE).isEmpty()
                || !output.named("trace_view.json").isEmpty()
                || hasAllocations(output)
                || output.named("analysis.db").stream()
                        .anyMatch(file -> FormatDetector.startContains(file, "StepTraceTime"));
        if (!hasOwnFiles) {
            return LayoutMatch.NONE;
        }
        FolderListing root = output;
        if (InfoFiles.in(output).isEmpty()) {
            FolderListing above = FolderListing.listOrEmpty(output.path().getParent());
            root = InfoFiles.in(above).isEmpty() && (isTop || !output.path().endsWith(USUAL_NAME)) ? output : above;
        }
        List<CaptureSource> sources = new FrameworkLayout(output, root).sources();
        Stream<CaptureSource> bothExports = sources.stream()
                .flatMap(source -> Stream.of(source, source.otherExport()))
                .filter(Objects::nonNull);
        return sources.isEmpty()
                ? LayoutMatch.NONE
                : new LayoutMatch(
                        sources,
                        Stream.concat(
                                        bothExports.flatMap(source -> source.allFiles().stream()),
                                        output.matching(SIDE_TABLE).stream())
                                .toList());
    }

    /** A folder with a profiler's info file and its unparsed data. It counts only if no parsed output is found in it. */
    static Optional<CaptureSource> raw(FolderListing folder, boolean holdsRawMsprof) {
        List<Path> infos = InfoFiles.in(folder);
        boolean hasHostRecords = folder.subfolders().stream().anyMatch(subfolder -> subfolder.endsWith("FRAMEWORK"));
        if (!hasHostRecords && !(holdsRawMsprof && !infos.isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(new CaptureSource(
                folder.path(),
                InfoFiles.areMindSpores(infos) ? SourceFormat.MINDSPORE_RAW : SourceFormat.TORCH_NPU_RAW,
                Map.of(),
                InfoFiles.read(infos, null)));
    }

    private List<CaptureSource> sources() {
        List<Path> databases = output.matching(DATABASE);
        if (databases.size() > 1) {
            // Gathered from several ranks; the side files could be any one's.
            return databases.stream()
                    .map(file -> database(file, file, new EnumMap<>(FileRole.class)))
                    .toList();
        }
        CaptureSource text = text();
        if (databases.isEmpty()) {
            return Stream.ofNullable(text).toList();
        }
        return List.of(database(root.path(), databases.get(0), sideFiles())
                .withOtherExport(text == null || text.format() == SourceFormat.VENDOR_TABLE ? null : text));
    }

    private CaptureSource database(Path location, Path file, Map<FileRole, List<Path>> files) {
        files.put(FileRole.DATABASE, List.of(file));
        files.put(FileRole.INFO, infos);
        return new CaptureSource(
                location,
                isMindSpore ? SourceFormat.MINDSPORE_DB : SourceFormat.TORCH_NPU_DB,
                files,
                InfoFiles.read(infos, InfoFiles.numberIn(DATABASE, file)));
    }

    private @Nullable CaptureSource text() {
        Map<FileRole, List<Path>> files = sideFiles();
        List<Path> timelines = timelines();
        List<Path> kernels = output.named("kernel_details.csv");
        List<Path> steps = output.named("step_trace_time.csv");
        files.put(FileRole.INFO, infos);
        files.put(FileRole.TIMELINE, timelines);
        files.put(FileRole.KERNEL_TABLE, kernels);
        files.put(FileRole.MEMORY_TOTALS, output.matching(MEMORY));
        files.put(FileRole.MEMORY_BLOCKS, output.named("operator_memory.csv"));
        SourceMetadata facts = InfoFiles.read(infos, null);
        if (!timelines.isEmpty()) {
            facts.recordedAt = facts.recordedAt != null ? facts.recordedAt : FormatDetector.timeOf(timelines.get(0));
            return new CaptureSource(
                    root.path(), isMindSpore ? SourceFormat.MINDSPORE_TEXT : SourceFormat.TORCH_NPU_TEXT, files, facts);
        }
        files.put(FileRole.VENDOR_STEP_TABLE, steps);
        if (kernels.isEmpty() && steps.isEmpty() && output.named("analysis.db").isEmpty()) {
            return hasAllocations(output)
                    ? new CaptureSource(root.path(), SourceFormat.MEMORY_CSV, files, facts)
                    : null;
        }
        return new CaptureSource(
                root.path(), kernels.isEmpty() ? SourceFormat.VENDOR_TABLE : SourceFormat.KERNEL_CSV, files, facts);
    }

    /** A timeline that was renamed still belongs with its side files, if it is the only one. */
    private List<Path> timelines() {
        List<Path> named = output.named("trace_view.json");
        List<Path> renamed = named.isEmpty()
                ? output.files().stream()
                        .filter(FormatDetector::isAscendTrace)
                        .limit(2)
                        .toList()
                : List.of();
        return renamed.size() == 1 ? renamed : named;
    }

    private Map<FileRole, List<Path>> sideFiles() {
        Map<FileRole, List<Path>> files = new EnumMap<>(FileRole.class);
        files.put(FileRole.ANALYSIS_DATABASE, output.matching(ANALYSIS));
        files.put(FileRole.COMMUNICATION_SUMMARY, output.named("communication.json"));
        files.put(FileRole.COMMUNICATION_MATRIX, output.named("communication_matrix.json"));
        return files;
    }

    private static boolean hasAllocations(FolderListing output) {
        return !output.named("operator_memory.csv").isEmpty()
                || !output.named("memory_record.csv").isEmpty();
    }
}
