package dev.ridgeline.cli;

import dev.ridgeline.text.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Which ranks and roles a command is about. */
final class SubsetOptions {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,6})(?:-(\\d{1,6}))?");

    @Option(names = "--rank", split = ",", paramLabel = "RANK", converter = RangeConverter.class)
    private List<Range> ranks = new ArrayList<>();

    @Option(names = "--role", split = ",", paramLabel = "ROLE")
    private List<String> roles = new ArrayList<>();

    /** From the first to the last, both included. */
    record Range(int first, int last) {
        static Optional<Range> parse(String text) {
            Matcher range = RANGE.matcher(text.strip());
            if (!range.matches()) {
                return Optional.empty();
            }
            int first = Integer.parseInt(range.group(1));
            return Optional.of(new Range(first, range.group(2) == null ? first : Integer.parseInt(range.group(2))))
                    .filter(parsed -> parsed.first <= parsed.last);
        }

        Stream<Integer> numbers() {
            return IntStream.rangeClosed(first, last).boxed();
        }
    }

    List<Integer> ranks() {
        return ranks.stream().flatMap(Range::numbers).toList();
    }

    List<String> roles() {
        return roles;
    }

    static final class RangeConverter implements picocli.CommandLine.ITypeConverter<Range> {
        @Override
        public Range convert(String text) {
            return Range.parse(text).orElseThrow(() -> new InvalidValueException("cli.not_a_rank", text));
        }
    }
}
