package dev.ridgeline.samples.job;

import java.util.List;

/**
 * One kernel forward and one backward, with their durations before jitter.
 *
 * @param gradients what the backward kernel yields, in the order it becomes ready; may be empty
 */
public record Layer(
        String name, LayerKind kind, Tensor input, long forwardNs, long backwardNs, List<Gradient> gradients) {
    public Layer {
        gradients = List.copyOf(gradients);
        if (forwardNs < 1 || backwardNs < 1) {
            throw new IllegalArgumentException("layer %s needs positive durations".formatted(name));
        }
    }

    /** A linear layer, for tests that care only about gradients and when they are ready. */
    public static Layer of(String name, long backwardNs, Gradient... gradients) {
        Tensor input = Tensor.of(DataType.FLOAT32, 32, 1024);
        return new Layer(name, LayerKind.LINEAR, input, (backwardNs + 1) / 2, backwardNs, List.of(gradients));
    }
}
