package dev.ridgeline.samples.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Ready-made models. Their durations are invented. */
public final class Models {
    private static final long BATCH = 64;
    private static final int VARIED_KERNEL_NAMES = 400;
    private static final List<LayerKind> VARIED_KINDS =
            List.of(LayerKind.LINEAR, LayerKind.CONVOLUTION, LayerKind.LAYER_NORM, LayerKind.GELU);

    private Models() {}

    /**
     * A small VGG-like image classifier with 20 gradients. The durations are chosen so that, under the shipped cost, one
     * fusion plan is the best by a clear margin.
     */
    public static Model convNet() {
        return Model.of(
                convolution("conv1", 3, 64, 96, 1_200_911),
                convolution("conv2", 64, 128, 48, 2_660_189),
                convolution("conv3", 128, 256, 24, 2_450_767),
                convolution("conv4", 256, 256, 24, 3_010_523),
                convolution("conv5", 256, 256, 24, 2_990_341),
                convolution("conv6", 256, 512, 12, 2_030_677),
                convolution("conv7", 512, 512, 12, 1_890_139),
                linear("fc1", 4608, 2048, 1_740_851),
                linear("fc2", 2048, 1024, 710_293),
                linear("fc3", 1024, 1000, 280_417),
                new Layer("loss", LayerKind.LOSS, floats(BATCH, 1000), 36_419, 43_007, List.of()));
    }

    /** A model of any depth whose kernel names, shapes and durations vary, so that a large trace is not repetitive. */
    public static Model varied(int layerCount, long seed) {
        Random random = new Random(seed);
        List<Layer> layers = new ArrayList<>();
        for (int i = 0; i < layerCount; i++) {
            String name = "block" + i;
            LayerKind kind = i == 0 ? LayerKind.LINEAR : VARIED_KINDS.get(random.nextInt(VARIED_KINDS.size()));
            long in = 16L * (1 + random.nextInt(128));
            long out = 16L * (1 + random.nextInt(128));
            // From 5 us to 2.5 ms, short kernels being the most common.
            long backwardNs = (5_000L + random.nextInt(5_000)) << random.nextInt(9);
            layers.add(new Layer(
                    name,
                    renamed(kind, random.nextInt(VARIED_KERNEL_NAMES)),
                    floats(BATCH, 1 + random.nextInt(512), in),
                    backwardNs / 2,
                    backwardNs,
                    variedGradients(name, kind, in, out)));
        }
        return new Model(layers);
    }

    private static List<Gradient> variedGradients(String name, LayerKind kind, long in, long out) {
        if (kind.equals(LayerKind.GELU)) {
            return List.of();
        }
        return kind.equals(LayerKind.LAYER_NORM) ? biasAndWeight(name, in) : biasAndWeight(name, out, in);
    }

    private static LayerKind renamed(LayerKind kind, int variant) {
        return new LayerKind(renamed(kind.forward(), variant), kind.backwardNode(), renamed(kind.backward(), variant));
    }

    private static Operator renamed(Operator operator, int variant) {
        return new Operator(operator.hostName(), operator.api() + "V" + variant, operator.type(), operator.cube());
    }

    private static Layer convolution(String name, long in, long out, long side, long backwardNs) {
        Tensor input = floats(BATCH, in, side, side);
        return new Layer(
                name, LayerKind.CONVOLUTION, input, backwardNs / 2, backwardNs, biasAndWeight(name, out, in, 3, 3));
    }

    private static Layer linear(String name, long in, long out, long backwardNs) {
        return new Layer(
                name, LayerKind.LINEAR, floats(BATCH, in), backwardNs / 2, backwardNs, biasAndWeight(name, out, in));
    }

    private static List<Gradient> biasAndWeight(String layer, long... weightShape) {
        return List.of(
                new Gradient(layer + ".bias", floats(weightShape[0])),
                new Gradient(layer + ".weight", floats(weightShape)));
    }

    private static Tensor floats(long... shape) {
        return Tensor.of(DataType.FLOAT32, shape);
    }
}
