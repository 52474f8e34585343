package dev.ridgeline.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What is known of a recording as a whole. Discovery starts it, and readers add what they find. */
public final class SourceFacts {
    public @Nullable Integer rank;
    public @Nullable Integer worldSize;
    public @Nullable String host;

    /** Whether it is known not to be one rank of several. */
    public boolean standsAlone;

    /** For a capture that another workspace made: its role there, and the path that it was imported from. */
    public @Nullable String role;

    public @Nullable String firstSource;

    /** For a source in an archive: what tells whether the archive has changed, and how to name its files. */
    public @Nullable String archiveStamp;

    public UnaryOperator<String> rewording = UnaryOperator.identity();

    /** The device, where the source is known to have just one. */
    public @Nullable Integer device;

    /** When it was recorded, roughly, if a side file says. */
    public @Nullable Instant recordedAt;

    /** Added to every time read. A format can state it after its events. */
    public long timeBaseNs;

    /** Whether the source is cut short. */
    public boolean partial;

    /** Whether the format's kernels can stop long before its steps do, even in mid-step. */
    public boolean kernelsMayStopEarly;

    /** Whether the kernels' times cannot be compared with the steps'. */
    public boolean kernelsOffClock;

    public boolean synthetic;

    /** What a gradient tuning run wrote beside the profile. */
    public @Nullable GradientSummary gradientSummary;

    public final Map<Integer, Integer> rankOfDevice = new HashMap<>();
    public final List<CommunicationGroup> groups = new ArrayList<>();
    public final List<VendorStep> vendorSteps = new ArrayList<>();
    public final Map<List<Object>, LinkTraffic> links = new LinkedHashMap<>();
    public final List<Note> notes = new ArrayList<>();

    /** A message with the places of unpacked files replaced by their places in the archive. */
    public String inUsersTerms(String message) {
        return rewording.apply(message);
    }
}
