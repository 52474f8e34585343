package dev.ridgeline.discover;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bare msprof: a result folder with its output and analysis subfolders, or the output folder alone. */
final class MsprofLayout {
    /** A stem, a slice number if the file was split, and the time of the export. */
    private static final Pattern EXPORTED =
            Pattern.compile("([a-z_]+?)(?:_slice_(\\d{1,9}))?(?:_(\\d{1,18}))?\\.(json|csv|db)");

    private static final Pattern OLD_SUMMARY = Pattern.compile("op_summary(?:_\\d+){2,}\\.csv");
    private static final Set<String> STEMS = Set.of(
            "msprof",
            "msprof_tx",
            "op_summary",
            "step_trace",
            "task_time",
            "memory_record",
            "npu_module_mem",
            "operator_memory",
            "npu_mem");
    private static final Pattern DEVICE_FOLDER = Pattern.compile("device_(\\d{1,6})");
    private static final Pattern RAW_FILE = Pattern.compile("(?:info\\.json|start_info|sample\\.json)(?:\\.\\d+)?");
    private static final Pattern FILE_TIME = Pattern.compile("20\\d{12}");
    private static final String USUAL_NAME = "mindstudio_profiler_output";

    private record ExportedFile(Path file, String kind, long slice, long time) {
        static Stream<ExportedFile> of(Path file) {
            Matcher name = EXPORTED.matcher(FolderListing.plainName(file));
            if (!name.matches() || !STEMS.contains(name.group(1))) {
                return Stream.empty();
            }
            return Stream.of(new ExportedFile(
                    file,
                    name.group(1) + "." + name.group(4),
                    name.group(2) == null ? -1 : Long.parseLong(name.group(2)),
                    name.group(3) == null ? 0 : Long.parseLong(name.group(3))));
        }
    }

    private final FolderListing root;
    private final List<FolderListing> folders = new ArrayList<>();
    private final List<ExportedFile> exported;

    private MsprofLayout(FolderListing root) {
        this.root = root;
        folders.add(root);
        boolean isResultFolder = !deviceFolders(root).isEmpty()
                || root.files().stream()
                        .flatMap(ExportedFile::of)
                        .anyMatch(file -> file.kind().equals("msprof.db"));
        for (Path subfolder : root.subfolders()) {
            if (subfolder.endsWith(USUAL_NAME) || (isResultFolder && subfolder.endsWith("analyze"))) {
                folders.add(FolderListing.listOrEmpty(subfolder));
            }
        }
        exported = folders.stream()
                .flatMap(folder -> folder.files().stream())
                .flatMap(ExportedFile::of)
                .toList();
    }

    static LayoutMatch match(FolderListing folder) {
        return new MsprofLayout(folder).match();
    }

    /** A folder of unparsed device data. It counts only if no parsed output is found in it. */
    static Optional<CaptureSource> raw(FolderListing folder) {
        boolean namedSo = String.valueOf(folder.path().getFileName()).startsWith("PROF_");
        boolean holdsData = folder.subfolders().stream()
                .filter(subfolder -> subfolder.endsWith("host") || deviceOf(subfolder) != null)
                .anyMatch(subfolder -> namedSo
                        || !FolderListing.listOrEmpty(subfolder)
                                .matching(RAW_FILE)
                                .isEmpty());
        return holdsData
                ? Optional.of(new CaptureSource(folder.path(), SourceFormat.MSPROF_RAW, Map.of(), deviceFacts(folder)))
                : Optional.empty();
    }

    static @Nullable Integer deviceOf(Path folder) {
        return InfoFiles.numberIn(DEVICE_FOLDER, folder);
    }

    private LayoutMatch match() {
        List<Path> kernels = newest("op_summary.csv");
        List<Path> summaries = kernels.isEmpty() ? root.matching(OLD_SUMMARY) : kernels;
        List<Path> timelines = newest("msprof.json");
        List<Path> tables = summaries.isEmpty() && timelines.isEmpty() ? newest("task_time.csv") : summaries;
        List<Path> ranges = firstOf("msprof_tx.json", "msprof_tx.csv");
        List<Path> iterations = firstOf("step_trace.json", "step_trace.csv");
        CaptureSource text = null;
        if (!timelines.isEmpty() || !tables.isEmpty() || !ranges.isEmpty() || !iterations.isEmpty()) {
            List<Path> memory = Stream.of("memory_record.csv", "npu_module_mem.csv")
                    .flatMap(kind -> newest(kind).stream())
                    .toList();
            text = source(
                    timelines.isEmpty() ? SourceFormat.MSPROF_CSV : SourceFormat.MSPROF_JSON,
                    Map.of(
                            FileRole.TIMELINE,
                            timelines,
                            FileRole.KERNEL_TABLE,
                            tables,
                            FileRole.RANGES,
                            ranges,
                            FileRole.STEP_TRACE,
                            iterations,
                            FileRole.MEMORY_TOTALS,
                            memory,
                            FileRole.MEMORY_BLOCKS,
                            newest("operator_memory.csv"),
                            FileRole.PROCESS_MEMORY,
                            newest("npu_mem.csv")));
        }
        List<Path> databases = newest("msprof.db");
        CaptureSource source = databases.isEmpty()
                ? text
                : source(SourceFormat.MSPROF_DB, Map.of(FileRole.DATABASE, databases, FileRole.STEP_TRACE, iterations))
                        .withOtherExport(text);
        if (source == null) {
            return LayoutMatch.NONE;
        }
        List<Path> taken = new ArrayList<>(tables);
        exported.forEach(file -> taken.add(file.file()));
        folders.stream().skip(1).forEach(folder -> taken.add(folder.path()));
        taken.addAll(deviceFolders(root));
        return new LayoutMatch(List.of(source), taken);
    }

    private CaptureSource source(SourceFormat format, Map<FileRole, List<Path>> own) {
        Map<FileRole, List<Path>> files = new EnumMap<>(own);
        files.put(FileRole.COMMUNICATION_SUMMARY, named("communication.json"));
        files.put(FileRole.ANALYSIS_DATABASE, named("communication_analyzer.db"));
        SourceMetadata facts = deviceFacts(root);
        facts.recordedAt = exported.stream()
                .map(file -> timeOf(file.time()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return new CaptureSource(root.path(), format, files, facts);
    }

    private List<Path> named(String name) {
        return folders.stream().flatMap(folder -> folder.named(name).stream()).toList();
    }

    private List<Path> firstOf(String kind, String fallback) {
        return newest(kind).isEmpty() ? newest(fallback) : newest(kind);
    }

    /** An export can be repeated, and the slices of one export can carry different times. */
    private List<Path> newest(String kind) {
        List<ExportedFile> byTime = exported.stream()
                .filter(file -> file.kind().equals(kind))
                .sorted(Comparator.comparingLong(ExportedFile::time))
                .toList();
        Map<Long, Path> bySlice = new TreeMap<>();
        byTime.stream()
                .filter(file ->
                        (file.slice() < 0) == (byTime.get(byTime.size() - 1).slice() < 0))
                .forEach(file -> bySlice.put(file.slice(), file.file()));
        return List.copyOf(bySlice.values());
    }

    private static List<Path> deviceFolders(FolderListing folder) {
        return folder.subfolders().stream()
                .filter(subfolder -> deviceOf(subfolder) != null)
                .toList();
    }

    private static SourceMetadata deviceFacts(FolderListing result) {
        SourceMetadata facts = new SourceMetadata();
        List<Path> devices = deviceFolders(result);
        for (Path folder : devices) {
            int device = requireNonNull(deviceOf(folder));
            for (Path file : FolderListing.listOrEmpty(folder).named("info.json." + device)) {
                JsonNode info = InfoFiles.parse(file, facts);
                Optional.ofNullable(SmallJsonFiles.indexOf(info.path("rank_id")))
                        .ifPresent(rank -> facts.rankOfDevice.put(device, rank));
                facts.host = SmallJsonFiles.textOf(info.path("hostname"));
            }
            if (devices.size() == 1) {
                facts.device = device;
                facts.rank = facts.rankOfDevice.get(device);
            }
        }
        return facts;
    }

    /** The zone is not known, but this only has to tell one day from another. */
    private static @Nullable Instant timeOf(long stamp) {
        try {
            return FILE_TIME.matcher(Long.toString(stamp)).matches()
                    ? LocalDateTime.parse(
                                    Long.toString(stamp), DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT))
                            .toInstant(ZoneOffset.UTC)
                    : null;
        } catch (DateTimeParseException noDate) {
            return null;
        }
    }
}
