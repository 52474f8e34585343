package dev.ridgeline.discover;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.SourceMetadata;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A capture folder from another workspace. */
final class StoredCaptureLayout {

    private StoredCaptureLayout() {}

    static LayoutMatch match(FolderListing folder) {
        List<Path> manifests = folder.named("manifest.json");
        if (manifests.isEmpty()
                || (folder.named("slices.arrow").isEmpty()
                        && !FormatDetector.startContains(manifests.get(0), "\"reader_version\""))) {
            return LayoutMatch.NONE;
        }
        SourceMetadata facts = new SourceMetadata();
        JsonNode manifest = InfoFiles.parse(manifests.get(0), facts);
        facts.rank = SmallJsonFiles.indexOf(manifest.path("rank"));
        facts.device = SmallJsonFiles.indexOf(manifest.path("device"));
        facts.role = SmallJsonFiles.textOf(manifest.path("source").path("role"));
        facts.firstSource = manifest.path("source").path("path").asText("");
        long startNs = manifest.path("dense").path("start_ns").asLong(-1);
        facts.recordedAt = startNs < 0 ? null : Instant.ofEpochSecond(0, startNs);
        return new LayoutMatch(
                List.of(new CaptureSource(
                        folder.path(),
                        SourceFormat.RIDGELINE,
                        Map.of(
                                FileRole.STORED,
                                Stream.concat(
                                                manifests.stream(),
                                                folder
                                                        .matching(Pattern.compile("gradients\\.json|[a-z_]+\\.arrow"))
                                                        .stream())
                                        .toList()),
                        facts)),
                folder.files());
    }
}
