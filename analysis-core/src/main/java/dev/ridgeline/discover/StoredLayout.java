package dev.ridgeline.discover;

import dev.ridgeline.model.SmallJson;
import dev.ridgeline.model.SourceFacts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A capture folder from another workspace. */
final class StoredLayout {
    private static final Pattern OWN_FILE = Pattern.compile("(?:manifest|gradients)\\.json|[a-z]+\\.arrow");

    private StoredLayout() {}

    static Claim claim(Folder folder) {
        List<Path> manifests = folder.named("manifest.json");
        if (manifests.isEmpty()
                || (folder.named("slices.arrow").isEmpty()
                        && !Sniffer.mentions(manifests.get(0), "\"reader_version\""))) {
            return Claim.NONE;
        }
        SourceFacts facts = new SourceFacts();
        SmallJson manifest = InfoFiles.parse(manifests.get(0), facts);
        facts.rank = manifest.get("rank").index();
        facts.device = manifest.get("device").index();
        facts.role = manifest.get("source").get("role").text().isEmpty()
                ? null
                : manifest.get("source").get("role").text();
        facts.firstSource = manifest.get("source").get("path").text();
        Long startNs = manifest.get("dense").get("start_ns").number();
        facts.recordedAt = startNs == null ? null : Instant.ofEpochSecond(0, startNs);
        return new Claim(
                List.of(new CaptureSource(
                        folder.path(), SourceFormat.RIDGELINE, Map.of(Part.STORED, folder.matching(OWN_FILE)), facts)),
                folder.files());
    }
}
