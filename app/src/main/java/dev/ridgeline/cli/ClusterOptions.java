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
import picocli.CommandLine;

/** The cluster whose modelled cost is to be used. */
final class ClusterOptions {
    @CommandLine.Option(names = "--servers", paramLabel = "N", descriptionKey = "cluster.servers")
    private @Nullable Integer servers;

    @CommandLine.Option(names = "--devices", paramLabel = "N", descriptionKey = "cluster.devices")
    private @Nullable Integer devices;

    @CommandLine.Option(names = "--algorithm", paramLabel = "NAME", descriptionKey = "cluster.algorithm")
    private @Nullable String algorithm;

    @CommandLine.Option(names = "--bandwidth", paramLabel = "GB/S", descriptionKey = "cluster.bandwidth")
    private @Nullable Double bandwidth;

    @CommandLine.Option(
            names = "--network-algorithm",
            paramLabel = "NAME",
            descriptionKey = "cluster.network-algorithm")
    private @Nullable String networkAlgorithm;

    @CommandLine.Option(
            names = "--network-bandwidth",
            paramLabel = "GB/S",
            descriptionKey = "cluster.network-bandwidth")
    private @Nullable Double networkBandwidth;

    @CommandLine.Option(names = "--topology", paramLabel = "FILE.json", descriptionKey = "cluster.topology")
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
