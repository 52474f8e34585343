package dev.ridgeline.samples.job;

import java.util.ArrayList;
import java.util.List;

/** Layers in forward order. Gradients are counted in ready order, so the last layer's come first. */
public record Model(List<Layer> layers) {
    private static final long MIB = 1 << 20;

    public Model {
        layers = List.copyOf(layers);
        if (layers.stream().allMatch(layer -> layer.gradients().isEmpty())) {
            throw new IllegalArgumentException("a model needs at least one gradient");
        }
    }

    public static Model of(Layer... layers) {
        return new Model(List.of(layers));
    }

    /** All gradients, in ready order. */
    public List<Gradient> gradients() {
        List<Gradient> gradients = new ArrayList<>();
        for (int i = layers.size() - 1; i >= 0; i--) {
            gradients.addAll(layers.get(i).gradients());
        }
        return gradients;
    }

    /** The buckets that DDP forms by default: each closes on reaching its cap, 1 MiB for the first and then 25. */
    public List<Integer> defaultBucketEnds() {
        List<Gradient> gradients = gradients();
        List<Integer> ends = new ArrayList<>();
        long bytes = 0;
        for (int i = 0; i < gradients.size(); i++) {
            bytes += gradients.get(i).bytes();
            boolean full = bytes >= (ends.isEmpty() ? MIB : 25 * MIB);
            boolean lastOfItsType = i == gradients.size() - 1
                    || gradients.get(i + 1).tensor().type()
                            != gradients.get(i).tensor().type();
            if (full || lastOfItsType) {
                ends.add(i);
                bytes = 0;
            }
        }
        return ends;
    }
}
