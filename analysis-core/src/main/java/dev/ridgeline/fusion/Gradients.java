package dev.ridgeline.fusion;

/** The sizes and ready times of gradients, in ready order. */
public final class Gradients {
    private final long[] readyNs;
    private final long[] bytesBefore;

    public Gradients(long[] bytes, long[] readyNs) {
        if (bytes.length == 0 || bytes.length != readyNs.length) {
            throw new IllegalArgumentException("%d sizes and %d ready times".formatted(bytes.length, readyNs.length));
        }
        this.readyNs = readyNs.clone();
        this.bytesBefore = new long[bytes.length + 1];
        for (int index = 0; index < bytes.length; index++) {
            if (bytes[index] < 0 || readyNs[index] < (index == 0 ? 0 : readyNs[index - 1])) {
                throw new IllegalArgumentException(
                        "gradient %d has a negative size, or is out of ready order".formatted(index));
            }
            bytesBefore[index + 1] = Math.addExact(bytesBefore[index], bytes[index]);
        }
    }

    public int count() {
        return readyNs.length;
    }

    public long readyNs(int index) {
        return readyNs[index];
    }

    public long lastReadyNs() {
        return readyNs[count() - 1];
    }

    /** The size of the gradients from {@code from} up to, but without, {@code to}. */
    public long bytes(int from, int to) {
        return bytesBefore[to] - bytesBefore[from];
    }
}
