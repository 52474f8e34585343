package dev.ridgeline.fusion.cluster;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What an algorithm does for one message, with pipeline bubbles folded in. The message is the whole buffer, but for an
 * all-gather one rank's shard, and for a multi-root broadcast one root's share.
 *
 * @param transfer the bytes sent for each byte of the message
 * @param reduced the bytes reduced for each byte of the message
 */
public record AlgorithmCoefficients(double steps, double transfer, double reduced) {
    /**
     * Empty where the pair has no formula.
     *
     * @param ranks for a torus, those of one side
     * @param chunks into how many a pipelined ring cuts the message
     */
    public static Optional<AlgorithmCoefficients> of(
            CollectiveOperation operation, CollectiveAlgorithm algorithm, int ranks, int chunks, int roots) {
        Formulas formulas = new Formulas(algorithm, ranks, chunks, roots);
        return Optional.ofNullable(
                switch (operation) {
                    case ALLREDUCE -> formulas.allReduce();
                    case REDUCE_SCATTER -> formulas.reduceScatter();
                    case ALLGATHER -> formulas.allGather();
                    case BROADCAST -> formulas.broadcast();
                    case REDUCE -> formulas.reduce();
                    case SCATTER, GATHER ->
                        algorithm == CollectiveAlgorithm.RING
                                ? new AlgorithmCoefficients(ranks - 1.0, formulas.share, 0)
                                : null;
                    case ALLTOALL -> formulas.allToAll();
                    case SENDRECV -> new AlgorithmCoefficients(1, 1, 0);
                    case MULTIROOT_REDUCE, MULTIROOT_BROADCAST ->
                        formulas.multiRoot(operation == CollectiveOperation.MULTIROOT_REDUCE);
                });
    }

    private static final class Formulas {
        private final CollectiveAlgorithm algorithm;
        private final double ranks;
        private final double others;
        private final double share;
        private final int chunks;
        private final int roots;

        /** The rounds among the largest power of two of the ranks, that power, and 1 if ranks are left over. */
        private final int rounds;

        private final double power;
        private final int extra;

        Formulas(CollectiveAlgorithm algorithm, int ranks, int chunks, int roots) {
            this.algorithm = algorithm;
            this.ranks = ranks;
            this.others = ranks - 1.0;
            this.share = others / ranks;
            this.chunks = chunks;
            this.roots = roots;
            this.rounds = log2(ranks);
            this.power = 1 << rounds;
            this.extra = Integer.bitCount(ranks) == 1 ? 0 : 1;
        }

        AlgorithmCoefficients allReduce() {
            return switch (algorithm) {
                case RING, MESH_SERIAL -> new AlgorithmCoefficients(2 * others, 2 * share, share);
                case MESH -> new AlgorithmCoefficients(ranks, 2 * share, share);
                case DIRECT -> new AlgorithmCoefficients(2, 2 * share, share);
                case HALVING_DOUBLING ->
                    new AlgorithmCoefficients(2.0 * (rounds + extra), 2 * (power - 1) / power + 2 * extra, share);
                case TREE -> new AlgorithmCoefficients(2.0 * rounds, 2 * treeTransfer(), treeReduced());
                case TORUS -> new AlgorithmCoefficients(4 * others, 2 * share, share);
            };
        }

        @Nullable
        AlgorithmCoefficients reduceScatter() {
            return switch (algorithm) {
                case RING, MESH, MESH_SERIAL -> new AlgorithmCoefficients(others, share, share);
                case DIRECT -> new AlgorithmCoefficients(1, share, share);
                case HALVING_DOUBLING -> new AlgorithmCoefficients(rounds + extra, (power - 1) / power + extra, share);
                case TREE, TORUS -> null;
            };
        }

        @Nullable
        AlgorithmCoefficients allGather() {
            return switch (algorithm) {
                case RING, MESH_SERIAL -> new AlgorithmCoefficients(others, others, 0);
                case MESH, DIRECT -> new AlgorithmCoefficients(1, others, 0);
                case HALVING_DOUBLING -> new AlgorithmCoefficients(rounds + extra, others, 0);
                case TREE, TORUS -> null;
            };
        }

        @Nullable
        AlgorithmCoefficients broadcast() {
            return switch (algorithm) {
                case RING -> new AlgorithmCoefficients(ranks + chunks - 2, (ranks + chunks - 2) / chunks, 0);
                case HALVING_DOUBLING -> new AlgorithmCoefficients(rounds + extra, rounds + extra, 0);
                case MESH, DIRECT -> new AlgorithmCoefficients(1, others, 0);
                case MESH_SERIAL -> new AlgorithmCoefficients(others, others, 0);
                case TREE -> new AlgorithmCoefficients(rounds, treeTransfer(), 0);
                case TORUS -> null;
            };
        }

        /** A broadcast run backwards, except that a mesh's root takes one sender at a time. */
        @Nullable
        AlgorithmCoefficients reduce() {
            AlgorithmCoefficients sending = broadcast();
            return sending == null
                    ? null
                    : new AlgorithmCoefficients(
                            algorithm == CollectiveAlgorithm.MESH ? others : sending.steps,
                            sending.transfer,
                            algorithm == CollectiveAlgorithm.TREE ? treeReduced() : share);
        }

        @Nullable
        AlgorithmCoefficients allToAll() {
            return switch (algorithm) {
                case RING -> new AlgorithmCoefficients(others, others / 2, 1 / ranks);
                case MESH_SERIAL -> new AlgorithmCoefficients(others, share, 1 / ranks);
                case HALVING_DOUBLING -> new AlgorithmCoefficients(rounds + extra, (rounds + extra) / 2.0, 1 / ranks);
                case MESH, DIRECT -> new AlgorithmCoefficients(1, share, 1 / ranks);
                case TREE, TORUS -> null;
            };
        }

        @Nullable
        AlgorithmCoefficients multiRoot(boolean reduces) {
            if (algorithm != CollectiveAlgorithm.HALVING_DOUBLING) {
                return null;
            }
            int rootRounds = log2(roots);
            double shares = (1 << rootRounds);
            double reducing = 1 - 1 / shares + (rounds - rootRounds) / shares;
            return reduces
                    ? new AlgorithmCoefficients(rounds, reducing, reducing)
                    : new AlgorithmCoefficients(rounds, shares - 1 + (rounds - rootRounds) * shares, 0);
        }

        private double treeTransfer() {
            return Math.min(2.0 * rounds, others);
        }

        private double treeReduced() {
            return ranks == 2 ? 1 : 2;
        }

        private static int log2(int count) {
            return Integer.SIZE - 1 - Integer.numberOfLeadingZeros(Math.max(1, count));
        }
    }
}
