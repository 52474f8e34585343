package dev.ridgeline.discover;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the captures and archives at or under a path. */
public final class CaptureDiscovery {
    /** @param notes what could not be looked into */
    public record Result(List<CaptureSource> sources, List<Path> archives, List<Note> notes) {}

    private static final Pattern ARCHIVE = Pattern.compile(".+\\.(?:zip|tar|tgz)");

    private static final Pattern LIKE_A_TRACE =
            Pattern.compile(".*\\.trace\\.json.*|.*(?:trace|rank\\d+).*\\.(?:json\\.\\w+|pftrace|perfetto-trace)");

    private final Path top;
    private final Path excluded;
    private final Progress progress;
    private final Result result = new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private final Set<Path> visited = new HashSet<>();
    private final Set<Path> taken = new HashSet<>();

    private CaptureDiscovery(Path top, Path excluded, Progress progress) {
        this.top = top;
        this.excluded = excluded;
        this.progress = progress;
    }

    /**
     * @param path a real path
     * @param excluded a folder to pass over if the search comes to it: the workspace
     */
    public static Result search(Path path, Path excluded, Progress progress) throws IOException {
        CaptureDiscovery discovery = new CaptureDiscovery(path, excluded, progress);
        if (Files.isDirectory(path)) {
            discovery.result.sources().addAll(discovery.visit(FolderListing.list(path)));
        } else if (Files.isRegularFile(path)) {
            discovery.lookAtFile(path);
        }
        discovery.result.sources().replaceAll(source -> TuningRunLayout.complete(source, path));
        discovery.result.sources().forEach(VerlFolders::noteReplica);
        return discovery.result;
    }

    /** A file that is part of a capture stands for that capture, in the export that the file belongs to. */
    private void lookAtFile(Path file) throws IOException {
        FolderListing folder = FolderListing.listOrEmpty(file.getParent());
        Stream<CaptureSource> around = matchLayouts(folder, true).stream().flatMap(match -> match.sources().stream());
        around.flatMap(source -> Stream.of(source, source.otherExport()))
                .filter(source -> source != null
                        && source.allFiles().contains(file)
                        && !source.files(FileRole.INFO).contains(file))
                .findFirst()
                .ifPresent(source -> result.sources().add(source.withOtherExport(null)));
        if (result.sources().isEmpty()) {
            FormatDetector.captureOf(file).ifPresent(result.sources()::add);
        }
        if (result.sources().isEmpty() && (isNamedAsArchive(file) || FormatDetector.isArchive(file))) {
            result.archives().add(file);
        }
    }

    /** Each layout sees what the earlier ones left. */
    private List<LayoutMatch> matchLayouts(FolderListing folder, boolean isTop) {
        List<Function<FolderListing, LayoutMatch>> layouts = List.of(
                StoredCaptureLayout::match,
                rest -> FrameworkLayout.match(rest, isTop),
                LegacyMindSporeLayout::match,
                MsprofIterationLayout::match,
                MsprofLayout::match);
        List<LayoutMatch> matches = new ArrayList<>();
        for (Function<FolderListing, LayoutMatch> layout : layouts) {
            LayoutMatch match = layout.apply(folder.without(taken));
            taken.addAll(match.taken());
            matches.add(match);
        }
        return matches;
    }

    private List<CaptureSource> visit(FolderListing folder) {
        progress.advance(0);
        List<CaptureSource> found = new ArrayList<>();
        matchLayouts(folder, folder.path().equals(top)).forEach(match -> found.addAll(match.sources()));
        FolderListing rest = folder.without(taken);
        // Links come last, so that what can be reached both ways is known by its real name.
        Comparator<Path> linksLast = Comparator.comparing(Files::isSymbolicLink);
        rest.files().stream()
                .sorted(linksLast)
                .forEachOrdered(file -> detect(file).ifPresent(found::add));
        rest.subfolders().stream().sorted(linksLast).forEachOrdered(subfolder -> found.addAll(enter(subfolder)));
        return dropDuplicatesOrFindRaw(folder, found);
    }

    /** A framework's capture holds msprof's, which repeats its tasks; and only a folder with nothing parsed is raw. */
    private static List<CaptureSource> dropDuplicatesOrFindRaw(FolderListing folder, List<CaptureSource> found) {
        Predicate<CaptureSource> nested = source -> source.format().family == SourceFormat.Family.MSPROF
                && folder.path().equals(source.location().getParent());
        boolean isCapture = found.stream()
                .anyMatch(source -> source.format().family == SourceFormat.Family.FRAMEWORK
                        && source.location().equals(folder.path())
                        && source.allFiles().stream()
                                .anyMatch(file -> source.files(FileRole.INFO).contains(file)
                                        || !folder.path().equals(file.getParent())));
        if (isCapture) {
            return found.stream().filter(nested.negate()).toList();
        }
        if (found.stream().allMatch(nested.and(source -> source.format().isRaw()))) {
            return FrameworkLayout.raw(folder, !found.isEmpty())
                    .or(() -> MsprofLayout.raw(folder))
                    .map(List::of)
                    .orElse(found);
        }
        List<Path> infos = InfoFiles.in(folder);
        if (!infos.isEmpty()) {
            Integer rank = InfoFiles.read(infos, null).rank;
            found.stream()
                    .filter(nested)
                    .flatMap(source -> Stream.of(source, source.otherExport()))
                    .filter(source -> source != null && source.facts().rank == null)
                    .forEach(source -> source.facts().rank = rank);
        }
        return found;
    }

    private List<CaptureSource> enter(Path subfolder) {
        try {
            Path real = subfolder.toRealPath();
            // A link to a folder above the search would take in everything around it.
            boolean skipped = real.equals(excluded)
                    || top.startsWith(real)
                    || FolderListing.plainName(subfolder).equals("__macosx");
            return skipped || !visited.add(real) ? List.of() : visit(FolderListing.list(subfolder));
        } catch (IOException failure) {
            result.notes().add(Note.of(WarningCode.UNREADABLE, "import.not_searched", subfolder, failure));
            return List.of();
        }
    }

    private Optional<CaptureSource> detect(Path file) {
        try {
            if (FolderListing.plainName(file).startsWith("._") || !visited.add(file.toRealPath())) {
                return Optional.empty();
            }
            // In a search, only by name: a PyTorch checkpoint is a zip file too.
            if (isNamedAsArchive(file)) {
                result.archives().add(file);
                return Optional.empty();
            }
            Optional<CaptureSource> found = FormatDetector.captureOf(file);
            if (found.isEmpty()
                    && LIKE_A_TRACE.matcher(FolderListing.plainName(file)).matches()) {
                result.notes().add(Note.of(WarningCode.FILE_PASSED_OVER, "import.passed_over", file));
            }
            if (found.isPresent() && String.valueOf(file.getFileName()).matches("(?i).*\\.(?:xz|bz2)")) {
                result.notes().add(Note.of(WarningCode.SLOW_PACKING, "import.slow_packing", file));
            }
            return found;
        } catch (IOException failure) {
            result.notes().add(Note.of(WarningCode.UNREADABLE, "import.not_examined", file, failure));
            return Optional.empty();
        }
    }

    private static boolean isNamedAsArchive(Path file) {
        return ARCHIVE.matcher(FolderListing.plainName(file)).matches()
                && !FolderListing.plainName(file).matches(".*\\.(?:pth?|ckpt)\\.tar");
    }
}
