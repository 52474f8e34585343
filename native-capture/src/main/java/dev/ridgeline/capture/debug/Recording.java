package dev.ridgeline.capture.debug;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One job's record: a folder that can be imported like any profile, at any time. */
public final class Recording {
    /** More markers than this would bury the timeline. All hits are in the trace. */
    private static final int MOST_LANDMARKS = 200;

    private final Path folder;
    private final List<Hit> landmarks = new CopyOnWriteArrayList<>();

    Recording(Path folder) {
        this.folder = folder;
    }

    public Path folder() {
        return folder;
    }

    /** The first hit of each check. */
    public List<Hit> landmarks() {
        return List.copyOf(landmarks);
    }

    void mark(Hit first) {
        if (landmarks.size() < MOST_LANDMARKS) {
            landmarks.add(first);
        }
    }
}
