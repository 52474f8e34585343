package dev.ridgeline.capture.debug;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One job's record: a folder that can be imported like any profile, at any time. */
public final class DebugRecording {
    /** More markers than this would bury the timeline. All hits are in the trace. */
    private static final int MAX_MARKERS = 200;

    public final Path folder;
    private final List<WatchpointHit> markedHits = new CopyOnWriteArrayList<>();

    DebugRecording(Path folder) {
        this.folder = folder;
    }

    /** The first hit of each check. */
    public List<WatchpointHit> markedHits() {
        return List.copyOf(markedHits);
    }

    void mark(WatchpointHit first) {
        if (markedHits.size() < MAX_MARKERS) {
            markedHits.add(first);
        }
    }
}
