package dev.ridgeline.cluster;

import dev.ridgeline.app.Main;
import java.util.ArrayList;
import java.util.List;

/** The entry for {@code spark-submit}, which has chosen the master already. */
public final class Submitted {
    private Submitted() {}

    public static void main(String[] arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        if (words.contains("import") && words.stream().noneMatch(word -> word.matches("--spark(=.*)?"))) {
            words.addAll(words.indexOf("import") + 1, List.of("--spark", ""));
        }
        Main.main(words.toArray(String[]::new));
    }
}
