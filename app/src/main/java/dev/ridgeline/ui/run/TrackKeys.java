package dev.ridgeline.ui.run;

/** A track's key is its path: its rank, its group and its own name. Keys are saved with lane layouts. */
public final class TrackKeys {
    public static final String ROLES = "#roles";
    public static final String PHASES = "#phases";
    public static final String BUCKETS = "#buckets";
    public static final String SUGGESTED = "#suggested";
    public static final String RESULT = "#result ";
    public static final String COUNTERS = "#counters";

    private static final char SEPARATOR = '\u001F';

    private TrackKeys() {}

    public static String child(String parent, String name) {
        return parent + SEPARATOR + name.replace(SEPARATOR, ' ');
    }

    /** Empty for a rank. */
    public static String parent(String key) {
        return key.substring(0, Math.max(0, key.lastIndexOf(SEPARATOR)));
    }

    public static String rank(String key) {
        return key.indexOf(SEPARATOR) < 0 ? key : key.substring(0, key.indexOf(SEPARATOR));
    }

    /** Stands for the same track in every rank. */
    public static String inEveryRank(String key) {
        return "*" + key.substring(rank(key).length());
    }
}
