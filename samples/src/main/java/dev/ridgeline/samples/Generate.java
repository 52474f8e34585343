package dev.ridgeline.samples;

import dev.ridgeline.samples.answers.Answers;
import java.io.IOException;
import java.nio.file.Path;

/** Writes the shipped sample into a folder. */
public final class Generate {
    private Generate() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 1 || args[0].startsWith("-")) {
            System.err.println("usage: java dev.ridgeline.samples.Generate DIR");
            System.exit(2);
        }
        Answers answers = DdpJob.shipped().writeTo(Path.of(args[0]));
        System.out.println("Wrote " + answers.captures().size() + " synthetic captures to " + args[0]);
    }
}
