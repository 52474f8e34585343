package dev.ridgeline.io;

import java.net.URI;

/** Names a file for SQLite. */
public final class SqliteUris {
    private SqliteUris() {}

    /** Java makes the server of a UNC path the authority, which SQLite refuses. It wants the server in the path. */
    public static String of(URI file) {
        return file.getRawAuthority() == null
                ? file.toString()
                : "file:////" + file.getRawAuthority() + file.getRawPath();
    }
}
