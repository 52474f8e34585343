package dev.ridgeline.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of a recording as a whole. Discovery starts it, and readers add what they find. */
public final class SourceFacts {
    public @Nullable Integer rank;
    public @Nullable Integer worldSize;
    public @Nullable String host;

    /** The device, where the source has one and its lanes do not say which. */
    public @Nullable Integer device;

    /** When it was recorded, roughly, if a side file says. */
    public @Nullable Instant recordedAt;

    /** Added to every time read. A format can state it after its events. */
    public long timeBaseNs;

    /** Whether the source is cut short. */
    public boolean partial;

    public boolean synthetic;

    public final Map<Integer, Integer> rankOfDevice = new HashMap<>();
    public final List<CommunicationGroup> groups = new ArrayList<>();
    public final List<VendorStep> vendorSteps = new ArrayList<>();
    public final List<Note> notes = new ArrayList<>();
}
