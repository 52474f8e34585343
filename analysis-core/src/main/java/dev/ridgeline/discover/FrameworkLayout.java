package dev.ridgeline.discover;

import dev.ridgeline.model.SourceFacts;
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

    private final Folder output;
    private final Folder root;
    private final List<Path> infos;
    private final boolean isMindSpore;

    private FrameworkLayout(Folder output, Folder root) {
        this.output = output;
        this.root = root;
        this.infos = InfoFiles.in(root);
        this.isMindSpore = InfoFiles.areMindSpores(infos)
                || output.matching(DATABASE).stream()
                        .anyMatch(file -> Folder.plainName(file).contains("mindspore"));
    }

    /** @param isTop whether the search began here, so that the folder above counts only if it has info files */
    static Claim claim(Folder output, boolean isTop) {
        boolean hasOwnFiles = !output.matching(DATABASE).isEmpty()
                || !output.matching(SIDE_TABLE).isEmpty()
                || !output.named("trace_view.json").isEmpty()
                || output.named("analysis.db").stream().anyMatch(file -> Sniffer.mentions(file, "StepTraceTime"));
        if (!hasOwnFiles) {
            return Claim.NONE;
        }
        Folder root = output;
        if (InfoFiles.in(output).isEmpty()) {
            Folder above = Folder.peek(output.path().getParent());
            root = InfoFiles.in(above).isEmpty() && (isTop || !output.path().endsWith(USUAL_NAME)) ? output : above;
        }
        List<CaptureSource> sources = new FrameworkLayout(output, root).sources();
        Stream<CaptureSource> bothExports = sources.stream()
                .flatMap(source -> Stream.of(source, source.otherExport()))
                .filter(Objects::nonNull);
        return sources.isEmpty()
                ? Claim.NONE
                : new Claim(
                        sources,
                        Stream.concat(
                                        bothExports.flatMap(source -> source.allFiles().stream()),
                                        output.matching(SIDE_TABLE).stream())
                                .toList());
    }

    /** A folder with a profiler's info file and its unparsed data. It counts only if no parsed output is found in it. */
    static Optional<CaptureSource> raw(Folder folder, boolean holdsRawMsprof) {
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
                    .map(file -> database(file, file, new EnumMap<>(Part.class)))
                    .toList();
        }
        CaptureSource text = text();
        if (databases.isEmpty()) {
            return Stream.ofNullable(text).toList();
        }
        return List.of(database(root.path(), databases.get(0), sideFiles())
                .withOtherExport(text == null || text.format() == SourceFormat.VENDOR_TABLE ? null : text));
    }

    private CaptureSource database(Path location, Path file, Map<Part, List<Path>> files) {
        files.put(Part.DATABASE, List.of(file));
        files.put(Part.INFO, infos);
        return new CaptureSource(
                location,
                isMindSpore ? SourceFormat.MINDSPORE_DB : SourceFormat.TORCH_NPU_DB,
                files,
                InfoFiles.read(infos, InfoFiles.numberIn(DATABASE, file)));
    }

    private @Nullable CaptureSource text() {
        Map<Part, List<Path>> files = sideFiles();
        List<Path> timelines = timelines();
        List<Path> kernels = output.named("kernel_details.csv");
        List<Path> steps = output.named("step_trace_time.csv");
        files.put(Part.INFO, infos);
        files.put(Part.TIMELINE, timelines);
        files.put(Part.KERNEL_TABLE, kernels);
        files.put(Part.MEMORY_TABLE, output.matching(MEMORY));
        SourceFacts facts = InfoFiles.read(infos, null);
        if (!timelines.isEmpty()) {
            facts.recordedAt = facts.recordedAt != null ? facts.recordedAt : Sniffer.timeOf(timelines.get(0));
            return new CaptureSource(
                    root.path(), isMindSpore ? SourceFormat.MINDSPORE_TEXT : SourceFormat.TORCH_NPU_TEXT, files, facts);
        }
        files.put(Part.VENDOR_STEP_TABLE, steps);
        if (kernels.isEmpty() && steps.isEmpty() && output.named("analysis.db").isEmpty()) {
            return null;
        }
        return new CaptureSource(
                root.path(), kernels.isEmpty() ? SourceFormat.VENDOR_TABLE : SourceFormat.KERNEL_CSV, files, facts);
    }

    /** A timeline that was renamed still belongs with its side files, if it is the only one. */
    private List<Path> timelines() {
        List<Path> named = output.named("trace_view.json");
        List<Path> renamed = named.isEmpty()
                ? output.files().stream()
                        .filter(Sniffer::isAscendTrace)
                        .limit(2)
                        .toList()
                : List.of();
        return renamed.size() == 1 ? renamed : named;
    }

    private Map<Part, List<Path>> sideFiles() {
        Map<Part, List<Path>> files = new EnumMap<>(Part.class);
        files.put(Part.ANALYSIS_DATABASE, output.matching(ANALYSIS));
        files.put(Part.COMMUNICATION_SUMMARY, output.named("communication.json"));
        files.put(Part.COMMUNICATION_MATRIX, output.named("communication_matrix.json"));
        return files;
    }
}
