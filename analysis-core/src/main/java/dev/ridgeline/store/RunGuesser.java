package dev.ridgeline.store;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Lists;
import dev.ridgeline.model.Missing;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sorts captures that do not name their runs into runs, by the folder of their source. As in an import, other formats,
 * other days and a rank that comes twice are other jobs.
 */
final class RunGuesser {
    private static final long OTHER_DAY_NS = Duration.ofHours(12).toNanos();

    private final Map<String, String> runOfCapture = new HashMap<>();

    RunGuesser(List<StoredCapture> captures) {
        List<Manifest> byTime = captures.stream()
                .map(StoredCapture::manifest)
                .sorted(Comparator.comparingLong(RunGuesser::startOf))
                .toList();
        Lists.groupBy(byTime, RunGuesser::folderOf).forEach((folder, own) -> {
            int jobs = 0;
            for (List<Manifest> alike :
                    Lists.groupBy(own, manifest -> manifest.source().format()).values()) {
                Set<List<@Nullable Integer>> ranks = new HashSet<>();
                long lastNs = Missing.VALUE;
                for (Manifest manifest : alike) {
                    List<@Nullable Integer> rank = Arrays.asList(manifest.rank(), manifest.device());
                    if (lastNs == Missing.VALUE
                            || startOf(manifest) - lastNs > OTHER_DAY_NS
                            || (manifest.source().role() == null && ranks.contains(rank))) {
                        jobs++;
                        ranks.clear();
                    }
                    ranks.add(rank);
                    lastNs = startOf(manifest);
                    String name = folder.replaceFirst("(?s).*[/\\\\]", "");
                    runOfCapture.put(manifest.id(), (name.isBlank() ? "run" : name) + (jobs > 1 ? "-" + jobs : ""));
                }
            }
        });
    }

    RunMemberships.Membership membershipOf(Manifest manifest) {
        return new RunMemberships.Membership(
                requireNonNull(runOfCapture.get(manifest.id())),
                folderOf(manifest),
                manifest.source().path(),
                manifest.source().role(),
                1);
    }

    /** A role has a folder of its own. The path may be another platform's. */
    private static String folderOf(Manifest manifest) {
        return manifest.source()
                .path()
                .replaceFirst("(?:[/\\\\][^/\\\\]*){" + (manifest.source().role() == null ? 1 : 2) + "}$", "");
    }

    private static long startOf(Manifest manifest) {
        return manifest.dense() == null ? 0 : manifest.dense().startNs();
    }
}
