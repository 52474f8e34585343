package dev.ridgeline.discover;

import dev.ridgeline.dialect.JobMetadata;
import dev.ridgeline.model.Failures;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.Progress;
import dev.ridgeline.model.SmallJson;
import dev.ridgeline.model.SourceFacts;
import dev.ridgeline.model.SourceStreams;
import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads who recorded a capture, and when, from the small files beside its output. */
final class InfoFiles {
    static final Pattern PROFILER_INFO = Pattern.compile("profiler_info(?:_(\\d{1,9}))?\\.json");
    static final String METADATA = "profiler_metadata.json";

    private static final int MAX_BYTES = 16 << 20;

    private InfoFiles() {}

    static List<Path> in(Folder folder) {
        return Stream.concat(folder.matching(PROFILER_INFO).stream(), folder.named(METADATA).stream())
                .toList();
    }

    static boolean areMindSpores(List<Path> files) {
        return files.stream()
                .anyMatch(file ->
                        Sniffer.mentions(file, "\"ms_version\"") || Sniffer.mentions(file, "\"ms_profiler_info\""));
    }

    /** @param rankInName the rank in the database's file name, which counts for less than the info file's */
    static SourceFacts read(List<Path> files, @Nullable Integer rankInName) {
        SourceFacts facts = new SourceFacts();
        List<Path> infos = files.stream()
                .filter(file -> !Folder.plainName(file).equals(METADATA))
                .toList();
        for (Path file : infos) {
            Integer suffix = numberIn(PROFILER_INFO, file);
            if (infos.size() == 1 || (suffix != null && suffix.equals(rankInName))) {
                SmallJson info = parse(file, facts);
                facts.rank = info.get("rank_id").index() != null
                        ? info.get("rank_id").index()
                        : suffix;
                Long endNs = info.get("end_info").get("collectionTimeEnd").number();
                facts.recordedAt = endNs == null || endNs <= 0 ? null : Instant.ofEpochSecond(0, endNs);
            }
        }
        facts.rank = facts.rank != null ? facts.rank : rankInName;
        for (Path file : files) {
            if (!infos.contains(file)) {
                parse(file, facts).members().forEach((name, value) -> JobMetadata.addMember(name, value, facts));
            }
        }
        facts.standsAlone = facts.rank == null && infos.size() == 1 && facts.notes.isEmpty();
        return facts;
    }

    /** The number that the pattern's first group finds in the file's name. */
    static @Nullable Integer numberIn(Pattern name, Path file) {
        Matcher match = name.matcher(Folder.plainName(file));
        return match.matches() && match.group(1) != null ? Integer.valueOf(match.group(1)) : null;
    }

    /** A damaged side file never stops an import; it leaves a note. */
    static SmallJson parse(Path file, SourceFacts facts) {
        String fault = "it is not a JSON object";
        try (InputStream in = SourceStreams.openAsUtf8(file, Progress.NONE)) {
            SmallJson json = SmallJson.parse(in.readNBytes(MAX_BYTES));
            if (!json.members().isEmpty() || Files.size(file) == "{}".length()) {
                return json;
            }
        } catch (IOException | RidgelineException failure) {
            fault = Failures.reason(failure);
        }
        facts.notes.add(Note.of(
                "side_file_skipped",
                "%s was left out (%s), so the rank or the job's layout may be unknown.",
                file.getFileName(),
                fault));
        return SmallJson.MISSING;
    }
}
