package dev.ridgeline.capture.debug;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps what a session says. */
final class Heard implements SessionListener {
    final List<Hit> hits = new CopyOnWriteArrayList<>();
    final List<String> warnings = new CopyOnWriteArrayList<>();
    final List<String> spans = new CopyOnWriteArrayList<>();
    final List<Ending> endings = new CopyOnWriteArrayList<>();
    volatile Recording recording;

    @Override
    public void recording(Recording begun) {
        recording = begun;
    }

    @Override
    public void spent(Activity activity, long startNs, long endNs, int steps) {
        spans.add("%s %d %d-%d".formatted(activity, steps, startNs, endNs));
    }

    @Override
    public void hit(List<Hit> found) {
        hits.addAll(found);
    }

    @Override
    public void warn(String code, String message) {
        warnings.add(code + ": " + message);
    }

    @Override
    public void ended(Ending ending, long timeNs) {
        endings.add(ending);
    }
}
