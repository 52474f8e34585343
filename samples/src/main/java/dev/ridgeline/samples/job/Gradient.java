package dev.ridgeline.samples.job;

/** The gradient of one parameter. The profiler records no parameter names, so the name is only in the answers. */
public record Gradient(String name, Tensor tensor) {
    public static Gradient of(String name, DataType type, long... shape) {
        return new Gradient(name, Tensor.of(type, shape));
    }

    public long bytes() {
        return tensor.bytes();
    }
}
