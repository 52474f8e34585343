package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.TopologyFile;
import dev.ridgeline.fusion.cluster.ClusterLevel;
import dev.ridgeline.fusion.cluster.ClusterModel;
import dev.ridgeline.text.InvalidValueException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The cluster whose modelled cost is to be used. */
final class ClusterOptions {
    @Option(names = "--servers", paramLabel = "N")
    private @Nullable Integer servers;

    @Option(names = "--devices", paramLabel = "N")
    private @Nullable Integer devices;

    @Option(names = "--algorithm", paramLabel = "NAME")
    private @Nullable String algorithm;

    @Option(names = "--bandwidth", paramLabel = "GB/S")
    private @Nullable Double bandwidth;

    @Option(names = "--network-algorithm", paramLabel = "NAME")
    private @Nullable String networkAlgorithm;

    @Option(names = "--network-bandwidth", paramLabel = "GB/S")
    private @Nullable Double networkBandwidth;

    @Option(names = "--topology", paramLabel = "FILE.json")
    private @Nullable Path topology;

    /**
     * Null if none is described.
     *
     * @throws IllegalArgumentException if the options describe no cluster that can be
     */
    @Nullable
    ClusterModel cluster() {
        boolean hasFlags = Stream.of(servers, devices, algorithm, bandwidth, networkAlgorithm, networkBandwidth)
                .anyMatch(Objects::nonNull);
        if (topology != null && hasFlags) {
            throw new InvalidValueException("cli.topology_or_options");
        }
        if (!hasFlags) {
            return topology == null ? null : TopologyFile.read(topology);
        }
        int perServer = requireNonNullElse(devices, 8);
        return new ClusterModel(List.of(
                ClusterLevel.server(
                        perServer,
                        TopologyFile.algorithmNamed(requireNonNullElse(algorithm, "ring")),
                        requireNonNullElse(bandwidth, ClusterModel.SERVER_BANDWIDTH)),
                ClusterLevel.network(
                        requireNonNullElse(servers, 1),
                        perServer,
                        TopologyFile.algorithmNamed(requireNonNullElse(networkAlgorithm, "H-D")),
                        requireNonNullElse(networkBandwidth, ClusterModel.NETWORK_BANDWIDTH))));
    }
}
