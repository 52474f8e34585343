package dev.ridgeline.capture.settings;

import dev.ridgeline.capture.machine.Words;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The values that a setting takes.
 *
 * @param label stands for the value in help; empty for a switch
 * @param choices empty unless the value is one of a few
 */
public record Form(String label, List<String> choices, Predicate<String> accepts, String expected) {
    public static final Form SWITCH = new Form("", List.of(), Set.of("true", "false")::contains, "true or false");

    static final Form FOLDER = matching("DIR", "[^\\p{Cntrl}]+", "a folder");
    static final Form SECONDS = matching("SECONDS", "[1-9]\\d{0,8}", "a whole number of seconds from 1 up");
    static final Form COUNT = matching("N", "[1-9]\\d{0,8}", "a number from 1 up");
    static final Form NAMES = matching("NAMES", "[\\w.:-]+(,[\\w.:-]+)*", "names with commas between them");

    private static final int LONGEST_RANGE = 100_000;

    static Form matching(String label, String pattern, String expected) {
        return new Form(label, List.of(), Pattern.compile(pattern).asMatchPredicate(), expected);
    }

    static Form oneOf(String label, String... choices) {
        return new Form(label, List.of(choices), List.of(choices)::contains, "one of " + String.join(", ", choices));
    }

    static Form someOf(String label, String... choices) {
        return new Form(
                label,
                List.of(),
                value -> List.of(choices).containsAll(List.of(value.split(",", -1))),
                "some of " + String.join(",", choices));
    }

    static Form numbers(String label, int least) {
        return new Form(
                label,
                List.of(),
                value -> numbersIn(value).stream()
                        .findFirst()
                        .filter(first -> first >= least)
                        .isPresent(),
                "numbers from %d up, such as 2,4-7".formatted(least));
    }

    /** Words as a shell would split them, each of which matches the pattern. */
    static Form words(String label, String pattern, String expected) {
        return new Form(
                label,
                List.of(),
                value -> {
                    try {
                        return Words.split(value).stream().allMatch(word -> word.matches(pattern));
                    } catch (IllegalArgumentException unclosed) {
                        return false;
                    }
                },
                expected + ", with every quotation closed");
    }

    /** Ascending and unique; none if the text is no such list. */
    static List<Integer> numbersIn(String text) {
        NavigableSet<Integer> numbers = new TreeSet<>();
        for (String item : text.split(",", -1)) {
            if (!item.strip().matches("\\d{1,9}(-\\d{1,9})?")) {
                return List.of();
            }
            String[] ends = item.strip().split("-", 2);
            int first = Integer.parseInt(ends[0]);
            int last = Integer.parseInt(ends[ends.length - 1]);
            if (last < first || last - first > LONGEST_RANGE) {
                return List.of();
            }
            IntStream.rangeClosed(first, last).forEach(numbers::add);
        }
        return List.copyOf(numbers);
    }
}
