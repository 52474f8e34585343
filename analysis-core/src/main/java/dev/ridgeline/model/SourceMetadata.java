package dev.ridgeline.model;

import dev.ridgeline.text.WarningCode;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What is known of a recording as a whole. Discovery starts it, and readers add what they find. */
public final class SourceMetadata {
    public @Nullable Integer rank;
    public @Nullable Integer worldSize;
    public @Nullable String host;

    /** Whether it is known not to be one rank of several. */
    public boolean standsAlone;

    /** For a capture that another workspace made: its role there, and the path that it was imported from. */
    public @Nullable String role;

    public @Nullable String firstSource;

    /** For a source in an archive: changes when the archive does. */
    public @Nullable String archiveStamp;

    /** For messages: the start of an unpacked file's path, and the path through the archive that stands for it. */
    public final Map<String, String> shownPaths = new HashMap<>();

    /** The device, where the source is known to have just one. */
    public @Nullable Integer device;

    /** When it was recorded, roughly, if a side file says. Like the links, it need not reach another machine that reads the source. */
    public transient @Nullable Instant recordedAt;

    /** Added to every time read. A format can state it after its events. */
    public long timeBaseNs;

    /** Whether the source is cut short. */
    public boolean partial;

    /** Whether the format's kernels can stop long before its steps do, even in mid-step. */
    public boolean kernelsMayStopEarly;

    /** Whether the kernels' times cannot be compared with the steps'. */
    public boolean kernelsOffClock;

    public boolean synthetic;
    /** Whether a memory table ends before the recording does. */
    public boolean memoryIsCut;

    /** Whether it has only the vendor's summaries, so that its collectives come without their kernels. */
    public boolean onlySummary;
    /** Where this is set, all ranks here count within the replica. */
    public @Nullable RolloutReplica replica;
    /** The id of the process that recorded it, and its first step, if the start of the trace shows them. */
    public @Nullable String process;

    public @Nullable String firstStep;
    /** The table that describes the timeline's kernels, and the file with its collectives' transit times. */
    public @Nullable Path kernelTable;

    public @Nullable Path timingsFile;

    /** Whether the job has a GPU or an NPU, if the trace's header says so. */
    public @Nullable Boolean hasDevice;
    /** The framework's groups that this rank is in, in the order in which they were made. */
    public final List<CommunicationGroup> processGroups = new ArrayList<>();

    /** The encoding of its tables, if the user has named one. */
    public @Nullable Charset encoding;

    /** What a gradient tuning run wrote beside the profile. */
    public @Nullable GradientSummary gradientSummary;

    /** The environment variables that the profiler looked at; an empty one was not set. */
    public final Map<String, String> environment = new TreeMap<>();

    public final Map<Integer, Integer> rankOfDevice = new HashMap<>();
    public final List<CommunicationGroup> groups = new ArrayList<>();
    public final Map<ParallelAxis, Integer> parallelSizes = new EnumMap<>(ParallelAxis.class);
    public final List<VendorStep> vendorSteps = new ArrayList<>();
    public final transient Map<List<Object>, LinkTraffic> links = new LinkedHashMap<>();
    public final List<Note> notes = new ArrayList<>();

    public static SourceMetadata withEncoding(@Nullable Charset encoding) {
        SourceMetadata facts = new SourceMetadata();
        facts.encoding = encoding;
        return facts;
    }

    public void note(WarningCode code, String key, @Nullable Object... arguments) {
        notes.add(Note.of(code, key, arguments));
    }

    public String pathShownAs(String text) {
        return StringUtils.replaceEach(
                text,
                shownPaths.keySet().toArray(String[]::new),
                shownPaths.values().toArray(String[]::new));
    }

    public @Nullable Integer rankInJob(@Nullable Integer ownRank) {
        return ownRank == null || replica == null ? ownRank : Integer.valueOf(ownRank + replica.firstRank());
    }
}
