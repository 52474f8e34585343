package dev.ridgeline.samples.job;

import java.util.stream.IntStream;

/** How a job is divided, in Megatron's order of ranks: tensor, then data, then pipeline. Experts divide the data ranks. */
public record Layout(int tensor, int pipeline, int data, int expert) {
    public Layout {
        if (tensor < 1 || pipeline < 1 || data < 1 || expert < 1 || data % expert != 0) {
            throw new IllegalArgumentException(
                    "sizes must be positive and the experts' must divide the data's, not %d, %d, %d, %d"
                            .formatted(tensor, pipeline, data, expert));
        }
    }

    public int ranks() {
        return tensor * pipeline * data;
    }

    public int stageOf(int rank) {
        return rank / (tensor * data);
    }

    public Group tensorGroup(int rank) {
        return group("tp", 0, rank - rank % tensor, 1, tensor);
    }

    public Group dataGroup(int rank) {
        return group("dp_cp", 1, rank - rank / tensor % data * tensor, tensor, data);
    }

    public Group pipelineGroup(int rank) {
        return group("pp", 2, rank % (tensor * data), tensor * data, pipeline);
    }

    public Group expertGroup(int rank) {
        return group("exp", 3, rank - rank / tensor % expert * tensor, tensor, expert);
    }

    private Group group(String kind, int family, int first, int stride, int size) {
        return new Group(
                "group_name_" + (1 + family * ranks() + first),
                kind,
                IntStream.range(0, size)
                        .map(place -> first + place * stride)
                        .boxed()
                        .toList());
    }
}
