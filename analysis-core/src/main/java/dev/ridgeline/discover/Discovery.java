package dev.ridgeline.discover;

import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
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
public final class Discovery {
    /** @param notes what could not be looked into */
    public record Findings(List<CaptureSource> sources, List<Path> archives, List<Note> notes) {}

    private static final Pattern ARCHIVE = Pattern.compile(".+\\.(?:zip|tar|tgz)");

    private final Path top;
    private final Path excluded;
    private final Progress progress;
    private final Findings findings = new Findings(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private final Set<Path> visited = new HashSet<>();
    private final Set<Path> taken = new HashSet<>();

    private Discovery(Path top, Path excluded, Progress progress) {
        this.top = top;
        this.excluded = excluded;
        this.progress = progress;
    }

    /**
     * @param path a real path
     * @param excluded a folder to pass over if the search comes to it: the workspace
     */
    public static Findings search(Path path, Path excluded, Progress progress) throws IOException {
        Discovery discovery = new Discovery(path, excluded, progress);
        if (Files.isDirectory(path)) {
            discovery.findings.sources().addAll(discovery.visit(Folder.list(path)));
        } else if (Files.isRegularFile(path)) {
            discovery.lookAtFile(path);
        }
        discovery.findings.sources().replaceAll(source -> TuningLayout.complete(source, path));
        return discovery.findings;
    }

    /** A file that is part of a capture stands for that capture, in the export that the file belongs to. */
    private void lookAtFile(Path file) throws IOException {
        Folder folder = Folder.peek(file.getParent());
        Stream<CaptureSource> around = claims(folder, true).stream().flatMap(claim -> claim.sources().stream());
        around.flatMap(source -> Stream.of(source, source.otherExport()))
                .filter(source -> source != null
                        && source.allFiles().contains(file)
                        && !source.files(Part.INFO).contains(file))
                .findFirst()
                .ifPresent(source -> findings.sources().add(source.withOtherExport(null)));
        if (findings.sources().isEmpty()) {
            Sniffer.captureOf(file).ifPresent(findings.sources()::add);
        }
        if (findings.sources().isEmpty() && (isNamedAsArchive(file) || Sniffer.isArchive(file))) {
            findings.archives().add(file);
        }
    }

    /** Each layout sees what the earlier ones left. */
    private List<Claim> claims(Folder folder, boolean isTop) {
        List<Function<Folder, Claim>> layouts = List.of(
                StoredLayout::claim,
                rest -> FrameworkLayout.claim(rest, isTop),
                LegacyLayout::claim,
                IterationLayout::claim,
                MsprofLayout::claim);
        List<Claim> claims = new ArrayList<>();
        for (Function<Folder, Claim> layout : layouts) {
            Claim claim = layout.apply(folder.without(taken));
            taken.addAll(claim.taken());
            claims.add(claim);
        }
        return claims;
    }

    private List<CaptureSource> visit(Folder folder) {
        progress.advance(0);
        List<CaptureSource> found = new ArrayList<>();
        claims(folder, folder.path().equals(top)).forEach(claim -> found.addAll(claim.sources()));
        Folder rest = folder.without(taken);
        // Links come last, so that what can be reached both ways is known by its real name.
        Comparator<Path> linksLast = Comparator.comparing(Files::isSymbolicLink);
        rest.files().stream()
                .sorted(linksLast)
                .forEachOrdered(file -> sniff(file).ifPresent(found::add));
        rest.subfolders().stream().sorted(linksLast).forEachOrdered(subfolder -> found.addAll(enter(subfolder)));
        return settle(folder, found);
    }

    /** A framework's capture holds msprof's, which repeats its tasks; and only a folder with nothing parsed is raw. */
    private static List<CaptureSource> settle(Folder folder, List<CaptureSource> found) {
        Predicate<CaptureSource> nested = source -> source.format().family == SourceFormat.Family.MSPROF
                && folder.path().equals(source.location().getParent());
        boolean isCapture = found.stream()
                .anyMatch(source -> source.format().family == SourceFormat.Family.FRAMEWORK
                        && source.location().equals(folder.path())
                        && source.allFiles().stream()
                                .anyMatch(file -> source.files(Part.INFO).contains(file)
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
                    || Folder.plainName(subfolder).equals("__macosx");
            return skipped || !visited.add(real) ? List.of() : visit(Folder.list(subfolder));
        } catch (IOException failure) {
            findings.notes()
                    .add(Note.of("unreadable", "%s was not searched (%s).", subfolder, Failures.reason(failure)));
            return List.of();
        }
    }

    private Optional<CaptureSource> sniff(Path file) {
        try {
            if (Folder.plainName(file).startsWith("._") || !visited.add(file.toRealPath())) {
                return Optional.empty();
            }
            // In a search, only by name: a PyTorch checkpoint is a zip file too.
            if (isNamedAsArchive(file)) {
                findings.archives().add(file);
                return Optional.empty();
            }
            return Sniffer.captureOf(file);
        } catch (IOException failure) {
            findings.notes().add(Note.of("unreadable", "%s was not looked into (%s).", file, Failures.reason(failure)));
            return Optional.empty();
        }
    }

    private static boolean isNamedAsArchive(Path file) {
        return ARCHIVE.matcher(Folder.plainName(file)).matches()
                && !Folder.plainName(file).matches(".*\\.(?:pth?|ckpt)\\.tar");
    }
}
