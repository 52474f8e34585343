package dev.ridgeline.analysis.memory;

import dev.ridgeline.model.Missing;

/**
 * How an allocator's reserve went over a whole capture.
 *
 * @param releases how often it fell
 * @param releasedBytes by how much in all
 * @param grewBesideBytes the most that lay unused in the reserve at a moment when it still had to grow
 */
public record CacheUse(long releases, long releasedBytes, long grewBesideBytes) {
    public static CacheUse of(AllocatorCurve curve) {
        long releases = 0;
        long released = 0;

        long grewBeside = 0;
        long before = Missing.VALUE;
        long unused = 0;

        for (int point = 0; point < curve.points; point++) {
            long now = curve.reservedBytes(point);
            if (now != Missing.VALUE) {
                if (before != Missing.VALUE && now < before) {
                    releases++;
                    released += before - now;
                }
                grewBeside = before != Missing.VALUE && now > before ? Math.max(grewBeside, unused) : grewBeside;
                before = now;
                unused = now - curve.allocatedBytes(point);
            }
        }
        return new CacheUse(releases, released, grewBeside);
    }
}
