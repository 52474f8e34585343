package dev.ridgeline.analysis.kernels;

import dev.ridgeline.analysis.capture.TaskTimeTotals;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A time's sum in each step of each rank in which it occurs. */
public final class StepSums {
    private final LongArrayList sumsNs = new LongArrayList();
    /** Steps overlap on the device, so those of the capture that is being read all stay open. */
    private final Object2IntMap<TaskTimeTotals> places = new Object2IntOpenHashMap<>(2);

    void add(@Nullable TaskTimeTotals step, long durationNs) {
        if (step != null) {
            int place = places.computeIfAbsent(step, unseen -> sumsNs.size());
            sumsNs.size(Math.max(sumsNs.size(), place + 1));
            sumsNs.set(place, sumsNs.getLong(place) + durationNs);
        }
    }

    void endCapture() {
        places.clear();
    }

    public LongStream valuesNs() {
        return sumsNs.longStream();
    }
}
