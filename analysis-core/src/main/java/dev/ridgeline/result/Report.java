package dev.ridgeline.result;

import java.util.List;

/** Rows of results, with all that a reader must know to trust them. */
public interface Report<T> {
    List<T> rows();

    List<Warning> warnings();
}
