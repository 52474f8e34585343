package dev.ridgeline.capture.machine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/** Keeps the end of what is written to it. */
public final class OutputTail extends OutputStream {
    private static final int KEPT = 4096;

    private byte[] kept = new byte[0];

    @Override
    public void write(int one) {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        byte[] joined = Arrays.copyOf(kept, kept.length + length);
        System.arraycopy(bytes, offset, joined, kept.length, length);
        kept = Arrays.copyOfRange(joined, Math.max(0, joined.length - KEPT), joined.length);
    }

    @Override
    public synchronized String toString() {
        return new String(kept, UTF_8).strip();
    }
}
