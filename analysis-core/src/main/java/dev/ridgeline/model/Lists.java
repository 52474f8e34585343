package dev.ridgeline.model;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on lists that results are built with. None changes its input. */
public final class Lists {
    private Lists() {}

    /** The groups, and the items in each, keep the order in which they first appear. */
    public static <T, K> Map<K, List<T>> groupBy(Collection<T> items, Function<? super T, K> key) {
        return items.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    /** The distinct values that are not null, ascending. */
    public static <T, V extends Comparable<V>> List<V> distinctSorted(
            Collection<T> items, Function<? super T, @Nullable V> value) {
        return items.stream()
                .flatMap(item -> Stream.ofNullable(value.apply(item)))
                .distinct()
                .sorted()
                .toList();
    }
}
