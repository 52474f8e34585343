package dev.ridgeline.samples.job;

import java.util.Arrays;
import java.util.List;

/** A shape and an element type. */
public record Tensor(DataType type, List<Long> shape) {
    public Tensor {
        shape = List.copyOf(shape);
        if (shape.isEmpty() || shape.stream().anyMatch(size -> size < 1)) {
            throw new IllegalArgumentException("a shape needs one or more positive sizes, not " + shape);
        }
    }

    public static Tensor of(DataType type, long... shape) {
        return new Tensor(type, Arrays.stream(shape).boxed().toList());
    }

    public long elements() {
        long elements = 1;
        for (long size : shape) {
            elements = Math.multiplyExact(elements, size);
        }
        return elements;
    }

    public long bytes() {
        return elements() * type.bytes();
    }
}
