package dev.ridgeline.benchmarks;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.nio.file.Path;

/** The yardstick: one thread has Jackson visit every token of a file, and keeps nothing. */
public final class JsonScanBaseline {
    private JsonScanBaseline() {}

    public static void main(String[] arguments) throws IOException {
        try (JsonParser parser =
                new JsonFactory().createParser(Path.of(arguments[0]).toFile())) {
            System.out.println(countTokens(parser));
        }
    }

    static long countTokens(JsonParser parser) throws IOException {
        long tokens = 0;
        while (parser.nextToken() != null) {
            tokens++;
        }
        return tokens;
    }
}
