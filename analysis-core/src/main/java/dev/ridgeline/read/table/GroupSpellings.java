package dev.ridgeline.read.table;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.model.Lists;
import dev.ridgeline.model.SourceMetadata;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Group names that differ only in letter case are one group, under the spelling that most rows have. */
final class GroupSpellings {
    private final Map<String, int[]> counts = new LinkedHashMap<>();

    String add(String spelling) {
        counts.computeIfAbsent(spelling, unseen -> new int[1])[0]++;
        return spelling;
    }

    /** After the last row. It notes each name that was changed. */
    UnaryOperator<String> usualSpellings(Path file, SourceMetadata facts) {
        Map<String, String> usual = new HashMap<>();
        for (List<String> alike : Lists.groupBy(counts.keySet(), name -> name.toLowerCase(Locale.ROOT))
                .values()) {
            String most = Collections.max(alike, Comparator.comparingInt(name -> requireNonNull(counts.get(name))[0]));
            alike.forEach(name -> usual.put(name, most));
            if (alike.size() > 1) {
                facts.note(
                        WarningCode.GROUP_SPELLING,
                        "read.group_spelling",
                        file.getFileName(),
                        Message.firstOf(alike, 4),
                        most);
            }
        }
        return name -> usual.getOrDefault(name, name);
    }
}
