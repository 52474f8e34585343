package dev.ridgeline.read.sqlite;

/** SQLite's integers of one to nine bytes: seven bits a byte, the highest first, and eight in the ninth. */
final class Varints {
    private static final int LAST = 8;

    private Varints() {}

    static long value(byte[] bytes, int from) {
        long value = 0;
        for (int at = from; at < from + LAST; at++) {
            value = value << 7 | (bytes[at] & 0x7F);
            if (bytes[at] >= 0) {
                return value;
            }
        }
        return value << 8 | (bytes[from + LAST] & 0xFF);
    }

    static int end(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] < 0 && at < from + LAST) {
            at++;
        }
        return at + 1;
    }
}
