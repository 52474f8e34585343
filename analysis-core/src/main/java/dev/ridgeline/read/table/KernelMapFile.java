package dev.ridgeline.read.table;

import dev.ridgeline.io.SmallJsonFiles;
import dev.ridgeline.model.CollectiveKind;
import dev.ridgeline.model.KernelMap;
import dev.ridgeline.model.UserException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Reads a user's kernel map: a JSON object of kernel names and what they are. */
public final class KernelMapFile {
    private KernelMapFile() {}

    public static KernelMap read(Path file) {
        Map<String, CollectiveKind> kinds = new LinkedHashMap<>();
        SmallJsonFiles.read(file)
                .forEachEntry((kernel, word) -> kinds.put(kernel, kindOf(file, kernel, word.asText(""))));
        if (kinds.isEmpty()) {
            throw new UserException("read.kernel_map", file, "{\"my_reduce*\": \"all_reduce\"}");
        }
        return new KernelMap(kinds);
    }

    private static CollectiveKind kindOf(Path file, String kernel, String word) {
        String letters = lettersOf(word);
        return Arrays.stream(CollectiveKind.values())
                .filter(kind -> lettersOf(wordFor(kind)).equals(letters))
                .findFirst()
                .orElseThrow(() -> new UserException(
                        "read.kernel_map_kind",
                        file,
                        kernel,
                        word,
                        Arrays.stream(CollectiveKind.values())
                                .map(KernelMapFile::wordFor)
                                .toList()));
    }

    private static String wordFor(CollectiveKind kind) {
        return kind == CollectiveKind.NONE
                ? "computing"
                : kind == CollectiveKind.UNKNOWN ? "communication" : kind.name().toLowerCase(Locale.ROOT);
    }

    private static String lettersOf(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }
}
