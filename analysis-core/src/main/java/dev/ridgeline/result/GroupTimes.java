package dev.ridgeline.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One communication group. */
public interface GroupTimes {
    @Nullable
    String name();

    /** As it was recorded, such as {@code dp} or {@code tp}. */
    @Nullable
    String kind();

    @Nullable
    List<Integer> ranks();

    /** Of its collectives. */
    long count();

    @Nullable
    Long bytes();

    @Nullable
    Long transferNs();

    @Nullable
    Long waitNs();
}
