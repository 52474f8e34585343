package dev.ridgeline.samples;

import java.io.IOException;
import java.nio.file.Path;

/** Writes the shipped samples, each into a subfolder of its own. */
public final class Generate {
    private Generate() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 1 || args[0].startsWith("-")) {
            System.err.println("usage: java dev.ridgeline.samples.Generate DIR");
            System.exit(2);
        }
        DdpJob.shipped().writeTo(Path.of(args[0], "synthetic-ddp"));
        ParallelJob.shipped().writeTo(Path.of(args[0], "synthetic-parallel"));
        TuningJob.shipped().writeTo(Path.of(args[0], "synthetic-graph"));
        VerlJob.shipped().writeTo(Path.of(args[0], "synthetic-verl"));
        System.out.println("Wrote the synthetic samples to " + args[0]);
    }
}
