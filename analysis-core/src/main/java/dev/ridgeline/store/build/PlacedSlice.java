package dev.ridgeline.store.build;

/** The latest slice of one row. The object is reused for the row's next slice. */
final class PlacedSlice {
    static final long NO_HANDLE = -1;

    final int depth;
    long handle = NO_HANDLE;
    long parent;
    long startNs;
    long endNs;
    long bytes;
    long arguments;
    SliceClassifier.Tag tag;

    /** How much of it its children cover so far, and up to when. */
    long coveredNs;

    long coveredUntilNs;

    PlacedSlice(int depth, SliceClassifier.Tag tag) {
        this.depth = depth;
        this.tag = tag;
    }

    /** For keeping it past its row's next slice. */
    PlacedSlice copy() {
        PlacedSlice copy = new PlacedSlice(depth, tag);
        copy.handle = handle;
        copy.startNs = startNs;
        copy.endNs = endNs;
        copy.bytes = bytes;
        return copy;
    }
}
