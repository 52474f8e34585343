package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.advice.TopologyFile;
import dev.ridgeline.fusion.cluster.Cluster;
import dev.ridgeline.fusion.cluster.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The cluster whose modelled cost is to be used. */
final class ClusterOptions {
    @CommandLine.Option(
            names = "--servers",
            paramLabel = "N",
            description = "Plan for so many servers, with the cluster model's cost. Default: 1.")
    private @Nullable Integer servers;

    @CommandLine.Option(names = "--devices", paramLabel = "N", description = "Devices in a server. Default: 8.")
    private @Nullable Integer devices;

    @CommandLine.Option(
            names = "--algorithm",
            paramLabel = "NAME",
            description = "Inside a server: ring (default), mesh, mesh-serial, direct, H-D, tree or 2D-torus.")
    private @Nullable String algorithm;

    @CommandLine.Option(
            names = "--bandwidth",
            paramLabel = "GB/S",
            description = "Of one port inside a server. Default: 18.3.")
    private @Nullable Double bandwidth;

    @CommandLine.Option(
            names = "--network-algorithm",
            paramLabel = "NAME",
            description = "Between servers. Default: H-D.")
    private @Nullable String networkAlgorithm;

    @CommandLine.Option(
            names = "--network-bandwidth",
            paramLabel = "GB/S",
            description = "Of one device between servers. Default: 20.")
    private @Nullable Double networkBandwidth;

    @CommandLine.Option(
            names = "--topology",
            paramLabel = "FILE.json",
            description = "The cluster's levels, instead of the options above.")
    private @Nullable Path topology;

    /**
     * Null if none is described.
     *
     * @throws IllegalArgumentException if the options describe no cluster that can be
     */
    @Nullable
    Cluster cluster() {
        boolean hasFlags = Stream.of(servers, devices, algorithm, bandwidth, networkAlgorithm, networkBandwidth)
                .anyMatch(Objects::nonNull);
        if (topology != null && hasFlags) {
            throw new IllegalArgumentException("give either --topology or the cluster's options");
        }
        if (!hasFlags) {
            return topology == null ? null : TopologyFile.read(topology);
        }
        int perServer = requireNonNullElse(devices, 8);
        return new Cluster(List.of(
                Level.server(
                        perServer,
                        TopologyFile.algorithmNamed(requireNonNullElse(algorithm, "ring")),
                        requireNonNullElse(bandwidth, Cluster.SERVER_BANDWIDTH)),
                Level.network(
                        requireNonNullElse(servers, 1),
                        perServer,
                        TopologyFile.algorithmNamed(requireNonNullElse(networkAlgorithm, "H-D")),
                        requireNonNullElse(networkBandwidth, Cluster.NETWORK_BANDWIDTH))));
    }
}
