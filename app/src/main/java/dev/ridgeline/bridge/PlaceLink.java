package dev.ridgeline.bridge;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.store.StoredRun;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place on a run's timeline, written as the command that opens it.
 *
 * @param source the run's folder or file
 * @param capture one of its captures. That finds the run in a workspace which has it from elsewhere, such as a pack
 * @param atNs from the run's origin
 * @param slice of that capture
 */
public record PlaceLink(
        String source,
        @Nullable String capture,
        @Nullable Long atNs,
        @Nullable Long untilNs,
        @Nullable Integer rank,
        @Nullable Integer slice) {
    private static final Pattern LINK =
            Pattern.compile("(?s)\\s*\\S*ridgeline open (.+?)(?: --capture (\\w+))?(?: --at=(-?\\d{1,18})ns)?"
                    + "(?: --until=(-?\\d{1,18})ns)?(?: --rank (\\d{1,9}))?(?: --slice (\\d{1,9}))?\\s*");

    /** cmd knows no single quotes. Within double ones, it and PowerShell expand none of these characters. */
    private static final Pattern WINDOWS_PATH = Pattern.compile("(?:[A-Za-z]:|\\\\)\\\\[^\"$`%!“”„]*[^\"$`%!“”„\\\\]");

    /** Empty for any text that {@link #text} does not write. */
    public static Optional<PlaceLink> parse(String text) {
        Matcher link = LINK.matcher(text);
        if (!link.matches()) {
            return Optional.empty();
        }
        IntFunction<Optional<String>> part = group -> Optional.ofNullable(link.group(group));
        return Optional.of(new PlaceLink(
                link.group(1).startsWith("\"")
                        ? link.group(1).replaceAll("^\"|\"$", "")
                        : link.group(1).replaceAll("^'|'$", "").replace("'\\''", "'"),
                link.group(2),
                part.apply(3).map(Long::valueOf).orElse(null),
                part.apply(4).map(Long::valueOf).orElse(null),
                part.apply(5).map(Integer::valueOf).orElse(null),
                part.apply(6).map(Integer::valueOf).orElse(null)));
    }

    public String text() {
        return "ridgeline open "
                + (WINDOWS_PATH.matcher(source).matches() ? '"' + source + '"' : ShellQuoting.quote(source))
                + (capture == null ? "" : " --capture " + capture)
                + (atNs == null ? "" : " --at=" + atNs + "ns") + (untilNs == null ? "" : " --until=" + untilNs + "ns")
                + (rank == null ? "" : " --rank " + rank) + (slice == null ? "" : " --slice " + slice);
    }

    /** Of several runs that have its capture, the one from the same source. */
    public Optional<StoredRun> runAmong(List<StoredRun> runs) {
        return runs.stream()
                .filter(run ->
                        run.members().stream().anyMatch(member -> member.id().equals(capture)))
                .min(Comparator.comparing(run -> !run.source().equals(source)));
    }
}
