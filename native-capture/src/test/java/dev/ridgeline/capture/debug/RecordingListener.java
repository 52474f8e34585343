package dev.ridgeline.capture.debug;

import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what a session says. */
final class RecordingListener implements SessionListener {
    final List<WatchpointHit> hits = new CopyOnWriteArrayList<>();
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final List<String> spans = new CopyOnWriteArrayList<>();
    final List<Ending> endings = new CopyOnWriteArrayList<>();
    volatile DebugRecording recording;

    @Override
    public void recording(DebugRecording begun) {
        recording = begun;
    }

    @Override
    public void spent(Activity activity, long startNs, long endNs, int steps) {
        spans.add("%s %d %d-%d".formatted(activity, steps, startNs, endNs));
    }

    @Override
    public void hit(List<WatchpointHit> found) {
        hits.addAll(found);
    }

    @Override
    public void warn(WarningCode code, Message message) {
        warnings.add(code.label() + ": " + message);
    }

    @Override
    public void ended(Ending ending, long timeNs) {
        endings.add(ending);
    }
}
