package dev.ridgeline.samples.job;

import java.util.List;

/** A kernel's tensors. Its outputs are given only where its FLOPs follow from the shapes. */
public record Operands(List<Tensor> inputs, List<Tensor> outputs) {
    public static Operands of(Tensor input) {
        return new Operands(List.of(input), List.of());
    }
}
