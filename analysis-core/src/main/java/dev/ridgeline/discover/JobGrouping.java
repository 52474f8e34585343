package dev.ridgeline.discover;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.dialect.RlRoleNames;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the captures under a folder into jobs. A folder is one job unless it plainly holds several: other formats,
 * other days, or one rank recorded twice by unrelated processes.
 */
public final class JobGrouping {
    /** @param folder the folder, or the one capture, that the job is named after */
    public record Job(Path folder, List<CaptureSource> sources) {
        public String name() {
            String firstSource =
                    sources.size() == 1 && sources.get(0).location().equals(folder)
                            ? sources.get(0).facts().firstSource
                            : null;
            String name = firstSource != null ? lastName(firstSource) : String.valueOf(folder.getFileName());
            String stem = name.replaceFirst(
                    "(?i)(?:\\.pt\\.trace)?\\.(?:jsonl?|db|csv|zip|tar|tgz)" + SourceStreams.PACKED_SUFFIX + "?$", "");
            return stem.isBlank() || folder.getFileName() == null
                    ? "run"
                    : firstSource != null ? stem : withFoldersAbove(stem);
        }

        /** A name such as "db" says nothing of the job, so those of up to two folders above come before it. */
        private String withFoldersAbove(String own) {
            String name = own;
            String first = own;
            for (int place = folder.getNameCount() - 2;
                    place >= Math.max(0, folder.getNameCount() - 3)
                            && COMMON_NAME.matcher(first).matches();
                    place--) {
                first = folder.getName(place).toString();
                name = first + "-" + name;
            }
            return name;
        }
    }

    private static final Pattern COMMON_NAME =
            Pattern.compile("(?i)db|database|text|json|csv|data|logs?|out|outputs?|results?|traces?|trace_view|\\d{1,4}"
                    + "|(?:npu_|ascend_)?prof(?:ile[rs]?|iling)?(?:_(?:data|output|results?))?|e2e");
    private static final Duration OTHER_DAY = Duration.ofHours(12);
    private static final Pattern TIME_IN_NAME = Pattern.compile("\\d{10,}");

    private static final Pattern CYCLE_FOLDER =
            Pattern.compile("(?i)(?:\\w+_)?(?:iter|iteration|step|cycle)s?[_-]?\\d+");

    private JobGrouping() {}

    public static List<Job> under(Path folder, List<CaptureSource> sources) {
        if (separate(sources).size() == 1) {
            boolean above =
                    sources.size() == 1 && folder.startsWith(sources.get(0).location());
            return List.of(new Job(above ? sources.get(0).location() : folder, sources));
        }
        List<CaptureSource> direct = new ArrayList<>();
        Map<Path, List<CaptureSource>> bySubfolder = new TreeMap<>();
        for (CaptureSource source : sources) {
            if (source.location().startsWith(folder) && source.location().getNameCount() > folder.getNameCount() + 1) {
                bySubfolder
                        .computeIfAbsent(
                                folder.resolve(source.location().getName(folder.getNameCount())),
                                unseen -> new ArrayList<>())
                        .add(source);
            } else {
                direct.add(source);
            }
        }
        List<Job> jobs = new ArrayList<>();
        separate(direct)
                .forEach(job -> jobs.add(new Job(job.size() == 1 ? job.get(0).location() : folder, job)));
        bySubfolder.forEach((subfolder, own) -> jobs.addAll(under(subfolder, own)));
        jobs.sort(Comparator.comparing(Job::folder));
        return jobs;
    }

    /** In order of time, each capture joins the job of its own process, or else the latest that has room for it. */
    private static List<List<CaptureSource>> separate(List<CaptureSource> sources) {
        Set<Path> verlFolders = sources.stream()
                .filter(source -> !jobFolder(source).equals(parentOf(source)))
                .map(JobGrouping::jobFolder)
                .collect(Collectors.toSet());
        List<OpenJob> jobs = new ArrayList<>();
        for (CaptureSource source : sources.stream()
                .sorted(Comparator.comparing(source -> requireNonNullElse(source.facts().recordedAt, Instant.MAX)))
                .toList()) {
            Path home = jobFolder(source);
            // verl records a rank in several processes, so there the folder alone says who belongs together.
            String process = source.files(FileRole.GRADIENT_SUMMARY) + " "
                    + (verlFolders.contains(home) ? home : cycleKeyOf(source)) + "/"
                    + (verlFolders.contains(home) || isAnonymous(source)
                            ? ""
                            : TIME_IN_NAME.matcher(nameOf(source)).replaceAll(""));
            List<OpenJob> fitting = jobs.stream()
                    .filter(job -> job.hasRoomFor(source, process) && !job.hasItsStep(source))
                    .toList();
            OpenJob job = fitting.stream()
                    .filter(open -> open.processOfRank.containsKey(rankOf(source)))
                    .findFirst()
                    .orElse(fitting.isEmpty() ? null : fitting.get(fitting.size() - 1));
            if (job == null) {
                job = new OpenJob();
                jobs.add(job);
            }
            job.add(source, process);
        }
        return jobs.stream().map(job -> job.sources).toList();
    }

    /** Nothing says which rank it is, so its neighbours in the folder may well be the other ranks. */
    private static boolean isAnonymous(CaptureSource source) {
        return source.facts().rank == null && !source.facts().standsAlone && source.facts().device == null;
    }

    /** The capture's folder; but one process may write each profiler cycle to a numbered folder of its own. */
    private static String cycleKeyOf(CaptureSource source) {
        Path folder = parentOf(source);
        SourceMetadata facts = source.facts();
        Optional<Path> numbered = Stream.of(folder, folder.getParent())
                .filter(each ->
                        each != null && String.valueOf(each.getFileName()).matches(".*\\d.*"))
                .findFirst();
        String name = numbered.map(each -> String.valueOf(each.getFileName())).orElse("");
        boolean isNamedAsCycle = CYCLE_FOLDER.matcher(name).matches();
        // torch_npu has the process in the capture's name.
        boolean isCycle = facts.rank != null
                && (facts.process == null
                        ? (isNamedAsCycle && nameOf(source).endsWith("_ascend_pt"))
                        : (isNamedAsCycle || facts.firstStep != null));
        return numbered.filter(each -> isCycle)
                .map(each -> each.resolveSibling(name.replaceAll("\\d+", "#")).resolve(each.relativize(folder)) + " "
                        + facts.process)
                .orElse(folder.toString());
    }

    private static String rankOf(CaptureSource source) {
        SourceMetadata facts = source.facts();
        return facts.rank != null
                ? "rank " + facts.rank
                : facts.device != null ? "device " + facts.device + " of " + facts.host : "unknown";
    }

    /** The folder above the capture, without verl's role, whole-step and step folders. */
    private static Path jobFolder(CaptureSource source) {
        Path folder = parentOf(source);
        if (source.role() != null && source.format() != SourceFormat.RIDGELINE) {
            return requireNonNullElse(folder.getParent(), folder);
        }
        boolean wholeStep = VerlFolders.holdsWholeSteps(folder);
        folder = wholeStep ? requireNonNullElse(folder.getParent(), folder) : folder;
        boolean isStepFolder = String.valueOf(folder.getFileName()).matches("\\d+")
                && (wholeStep || Files.isDirectory(folder.resolve(RlRoleNames.WHOLE_STEP_FOLDER)));
        return isStepFolder ? requireNonNullElse(folder.getParent(), folder) : folder;
    }

    private static Path parentOf(CaptureSource source) {
        return requireNonNullElse(source.location().getParent(), source.location());
    }

    private static String nameOf(CaptureSource source) {
        String firstSource = source.facts().firstSource;
        if (firstSource == null) {
            return String.valueOf(source.location().getFileName());
        }
        return source.role() != null ? "" : firstSource;
    }

    private static String lastName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static final class OpenJob {
        final List<CaptureSource> sources = new ArrayList<>();
        final Map<String, String> processOfRank = new HashMap<>();
        private final Map<List<String>, Path> folderOfStep = new HashMap<>();
        private @Nullable Instant latest;
        private @Nullable Integer worldSize;

        boolean hasRoomFor(CaptureSource source, String process) {
            SourceMetadata facts = source.facts();
            return source.format().family == sources.get(0).format().family
                    && facts.standsAlone == sources.get(0).facts().standsAlone
                    && (latest == null
                            || facts.recordedAt == null
                            || Duration.between(latest, facts.recordedAt).compareTo(OTHER_DAY) < 0)
                    && (worldSize == null
                            || facts.worldSize == null
                            || source.role() != null
                            || worldSize.equals(facts.worldSize))
                    && processOfRank.getOrDefault(rankOf(source), process).equals(process);
        }

        /** A job that is run again in a container has the same process ids, but also the same steps. */
        boolean hasItsStep(CaptureSource source) {
            String step = source.facts().firstStep;
            return step != null
                    && !folderOfStep
                            .getOrDefault(List.of(rankOf(source), step), parentOf(source))
                            .equals(parentOf(source));
        }

        void add(CaptureSource source, String process) {
            if (source.facts().firstStep != null) {
                folderOfStep.put(List.of(rankOf(source), source.facts().firstStep), parentOf(source));
            }
            sources.add(source);
            processOfRank.put(rankOf(source), process);
            latest = source.facts().recordedAt != null ? source.facts().recordedAt : latest;
            worldSize =
                    source.facts().worldSize != null && source.role() == null ? source.facts().worldSize : worldSize;
        }
    }
}
