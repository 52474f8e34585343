package dev.ridgeline.discover;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.ridgeline.dialect.JobMetadata;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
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

    private InfoFiles() {}

    static List<Path> in(FolderListing folder) {
        return Stream.concat(folder.matching(PROFILER_INFO).stream(), folder.named(METADATA).stream())
                .toList();
    }

    static boolean areMindSpores(List<Path> files) {
        return files.stream()
                .anyMatch(file -> FormatDetector.startContains(file, "\"ms_version\"")
                        || FormatDetector.startContains(file, "\"ms_profiler_info\""));
    }

    /** @param rankInName the rank in the database's file name, which counts for less than the info file's */
    static SourceMetadata read(List<Path> files, @Nullable Integer rankInName) {
        SourceMetadata facts = new SourceMetadata();
        List<Path> infos = files.stream()
                .filter(file -> !FolderListing.plainName(file).equals(METADATA))
                .toList();
        for (Path file : infos) {
            Integer suffix = numberIn(PROFILER_INFO, file);
            if (infos.size() == 1 || (suffix != null && suffix.equals(rankInName))) {
                JsonNode info = parse(file, facts);
                facts.rank = SmallJsonFiles.indexOf(info.path("rank_id")) != null
                        ? SmallJsonFiles.indexOf(info.path("rank_id"))
                        : suffix;
                long endNs = info.path("end_info").path("collectionTimeEnd").asLong(-1);
                facts.recordedAt = endNs <= 0 ? null : Instant.ofEpochSecond(0, endNs);
            }
        }
        facts.rank = facts.rank != null ? facts.rank : rankInName;
        for (Path file : files) {
            if (!infos.contains(file)) {
                parse(file, facts).forEachEntry((name, value) -> JobMetadata.addMember(name, value, facts));
            }
        }
        facts.standsAlone = facts.rank == null && infos.size() == 1 && facts.notes.isEmpty();
        return facts;
    }

    /** The number that the pattern's first group finds in the file's name. */
    static @Nullable Integer numberIn(Pattern name, Path file) {
        Matcher match = name.matcher(FolderListing.plainName(file));
        return match.matches() && match.group(1) != null ? Integer.valueOf(match.group(1)) : null;
    }

    /** A damaged side file never stops an import; it leaves a note. */
    static JsonNode parse(Path file, SourceMetadata facts) {
        Message fault = Message.of("common.not_json_object");
        try {
            JsonNode json = SmallJsonFiles.read(file);
            if (json.isObject()) {
                return json;
            }
        } catch (RidgelineException failure) {
            fault = Message.reason(requireNonNullElse(failure.getCause(), failure));
        }
        facts.note(WarningCode.SIDE_FILE_SKIPPED, "import.info_skipped", file.getFileName(), fault);
        return MissingNode.getInstance();
    }
}
