package dev.ridgeline.capture.settings;

import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.text.Message;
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
public record ValueFormat(String label, List<String> choices, Predicate<String> accepts, Message expected) {
    public static final ValueFormat SWITCH =
            new ValueFormat("", List.of(), Set.of("true", "false")::contains, Message.of("form.switch"));

    static final ValueFormat FOLDER = matching("DIR", "[^\\p{Cntrl}]+", Message.of("form.folder"));
    static final ValueFormat SECONDS = matching("SECONDS", "[1-9]\\d{0,8}", Message.of("form.seconds"));
    static final ValueFormat COUNT = matching("N", "[1-9]\\d{0,8}", Message.of("form.count"));
    static final ValueFormat NAMES = matching("NAMES", "[\\w.:-]+(,[\\w.:-]+)*", Message.of("form.names"));

    private static final int LONGEST_RANGE = 100_000;

    static ValueFormat matching(String label, String pattern, Message expected) {
        return new ValueFormat(label, List.of(), Pattern.compile(pattern).asMatchPredicate(), expected);
    }

    static ValueFormat oneOf(String label, String... choices) {
        return new ValueFormat(
                label, List.of(choices), List.of(choices)::contains, Message.of("form.one_of", List.of(choices)));
    }

    static ValueFormat someOf(String label, String... choices) {
        return new ValueFormat(
                label,
                List.of(),
                value -> List.of(choices).containsAll(List.of(value.split(",", -1))),
                Message.of("form.some_of", String.join(",", choices)));
    }

    static ValueFormat numbers(String label, int least) {
        return new ValueFormat(
                label,
                List.of(),
                value -> numbersIn(value).stream()
                        .findFirst()
                        .filter(first -> first >= least)
                        .isPresent(),
                Message.of("form.numbers", least));
    }

    /** Words as a shell would split them, each of which matches the pattern. */
    static ValueFormat words(String label, String pattern, Message expected) {
        return new ValueFormat(
                label,
                List.of(),
                value -> {
                    try {
                        return ShellQuoting.split(value).stream().allMatch(word -> word.matches(pattern));
                    } catch (IllegalArgumentException unclosed) {
                        return false;
                    }
                },
                Message.of("form.quoted", expected));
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
