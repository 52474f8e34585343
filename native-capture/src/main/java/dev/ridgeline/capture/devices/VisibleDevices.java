package dev.ridgeline.capture.devices;

import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The variable that hides devices from a process. */
public final class VisibleDevices {
    public static final String VARIABLE = "ASCEND_RT_VISIBLE_DEVICES";

    /** What schedulers call an NPU. */
    public static final String RESOURCE = "NPU";

    private VisibleDevices() {}

    /** The items as a scheduler reads them, unchecked; null if there is no restriction. */
    public static @Nullable List<String> listed(@Nullable String value) {
        if (value == null) {
            return null;
        }
        return value.isEmpty() || value.equals("NoDevFiles") ? List.of() : List.of(value.split(",", -1));
    }

    /** The logical ids that CANN's runtime leaves a process: it stops at the first bad item, and refuses a list that does not ascend. */
    public static List<Integer> usable(@Nullable String value, int present) {
        List<String> items = listed(value);
        if (items == null) {
            return IntStream.range(0, present).boxed().toList();
        }
        List<Integer> ids = items.stream()
                .takeWhile(item -> item.matches("\\d{1,9}") && Integer.parseInt(item) < present)
                .map(Integer::valueOf)
                .toList();
        return ids.equals(List.copyOf(new TreeSet<>(ids))) ? ids : List.of();
    }

    public static String valueFor(Collection<Integer> ids) {
        return new TreeSet<>(ids).stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
