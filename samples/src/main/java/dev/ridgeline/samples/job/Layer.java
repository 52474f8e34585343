package dev.ridgeline.samples.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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

    public Operands forwardOperands() {
        return weight().map(weight -> new Operands(List.of(input, weight), List.of(outputWith(weight))))
                .orElse(Operands.of(input));
    }

    /** A convolution's backward kernel makes the filter's gradient. That of a linear layer stands for two products, and has no such shapes. */
    public Operands backwardOperands() {
        return weight().filter(weight -> weight.shape().size() > 2)
                .map(weight -> new Operands(List.of(input, outputWith(weight)), List.of(weight)))
                .orElse(Operands.of(input));
    }

    /** Of a linear layer or a convolution whose weight fits its input. */
    private Optional<Tensor> weight() {
        return gradients.stream()
                .map(Gradient::tensor)
                .filter(weight -> kind.forward().cube()
                        && weight.shape().size() == input.shape().size()
                        && weight.shape().size() > 1
                        && weight.shape().get(1).equals(input.shape().get(1)))
                .findFirst();
    }

    private Tensor outputWith(Tensor weight) {
        List<Long> shape = new ArrayList<>(input.shape());
        shape.set(1, weight.shape().get(0));
        return new Tensor(input.type(), shape);
    }
}
