package dev.ridgeline.capture.drivers;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The generations of verl's profiler settings. */
enum VerlRelease {
    V0_5,
    V0_6,
    /** The reward model has no profiler, the reference model runs in the actor's worker, and rollout has servers of its own. */
    V0_7_1;

    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,3})\\.(\\d{1,3})(?:\\.(\\d{1,3}))?");

    /** The latest for a text that is no version. 0.7 stands for the last release of that series. */
    static VerlRelease of(String version) {
        Matcher numbers = VERSION.matcher(version.strip());
        if (!numbers.lookingAt() || Integer.parseInt(numbers.group(1)) > 0) {
            return V0_7_1;
        }
        int minor = Integer.parseInt(numbers.group(2));
        return minor <= 5 ? V0_5 : minor == 6 || (minor == 7 && "0".equals(numbers.group(3))) ? V0_6 : V0_7_1;
    }
}
