package dev.ridgeline.fusion.cluster;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The ways in which a collective is carried out. */
public enum CollectiveAlgorithm {
    RING("ring"),
    MESH("mesh"),
    MESH_SERIAL("mesh-serial"),
    DIRECT("direct"),
    HALVING_DOUBLING("H-D"),
    TREE("tree"),
    TORUS("2D-torus");

    private final String label;

    CollectiveAlgorithm(String label) {
        this.label = label;
    }

    /** Whatever the letter case and the punctuation. */
    public static Optional<CollectiveAlgorithm> named(String name) {
        return Arrays.stream(values())
                .filter(known -> plain(known.label).equals(plain(name))
                        || plain(known.name()).equals(plain(name)))
                .findFirst();
    }

    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    @Override
    public String toString() {
        return label;
    }
}
