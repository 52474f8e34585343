package dev.ridgeline.model;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed on first use, once, whichever threads ask. A failure is not kept. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> compute;
    private @Nullable T value;

    public Lazy(Supplier<T> compute) {
        this.compute = compute;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = compute.get();
        }
        return value;
    }
}
