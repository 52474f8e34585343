package dev.ridgeline.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.model.Dialect;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a merge of several ranks' traces tags each process: {@code [TP01] 4111} or {@code rank 1: Python}. */
final class MergedTraceNames {
    private static final Pattern TAGGED = Pattern.compile(
            "(?is)(\\[[^]]*\\d[^]]*]|rank[ _-]?\\d+(?: \\([^)]*\\))?|device \\d+(?: \\([^)]*\\))?:)[:_ -]*(.*)");
    private static final Pattern ONE_RANK = Pattern.compile("(?i)\\[?(?:rank|tp)?[ _-]?(\\d{1,9})(?:]| \\(.*)?");

    /** @param name without the tag */
    record TaggedProcess(@Nullable String name, Dialect.@Nullable Origin origin) {}

    private MergedTraceNames() {}

    static TaggedProcess of(String pid, @Nullable String name) {
        Matcher inName = TAGGED.matcher(requireNonNullElse(name, ""));
        Matcher tagged = inName.matches() ? inName : TAGGED.matcher(pid);
        if (!tagged.matches()) {
            return new TaggedProcess(name, null);
        }
        Matcher rank = ONE_RANK.matcher(tagged.group(1));
        return new TaggedProcess(
                inName.matches() ? inName.group(2) : name,
                new Dialect.Origin(tagged.group(1), rank.matches() ? Integer.valueOf(rank.group(1)) : null));
    }
}
