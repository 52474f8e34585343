package dev.ridgeline.ui.timeline;

import dev.ridgeline.timeline.Viewport;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** The ticks of the time axis. */
final class Ruler {
    private static final int PIXELS_PER_TICK = 110;

    record Tick(double x, String label) {}

    private Ruler() {}

    /** Round times, each written with just enough decimals to differ from the next. */
    static List<Tick> ticks(Viewport view) {
        long stepNs = 1;
        for (int turn = 0; (double) stepNs < view.nsPerPixel() * PIXELS_PER_TICK; turn++) {
            stepNs = turn % 3 == 1 ? stepNs / 2 * 5 : stepNs * 2;
        }
        long largestNs = Math.max(Math.abs(view.startNs()), Math.abs(view.endNs()));
        int unit = largestNs >= 10_000_000_000L ? 9 : largestNs >= 1_000_000 ? 6 : largestNs >= 1_000 ? 3 : 0;
        int decimals = Math.max(
                0, BigDecimal.valueOf(stepNs, unit).stripTrailingZeros().scale());
        List<Tick> ticks = new ArrayList<>();
        for (long timeNs = -Math.floorDiv(-view.startNs(), stepNs) * stepNs; timeNs < view.endNs(); timeNs += stepNs) {
            ticks.add(new Tick(
                    view.pixelOf(timeNs),
                    BigDecimal.valueOf(timeNs, unit)
                                    .setScale(decimals, RoundingMode.UNNECESSARY)
                                    .toPlainString() + " "
                            + List.of("ns", "µs", "ms", "s").get(unit / 3)));
        }
        return ticks;
    }
}
