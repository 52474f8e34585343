package dev.ridgeline.export.bank;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ridgeline.io.OutputErrors;
import dev.ridgeline.io.ParseFaults;
import dev.ridgeline.io.Progress;
import dev.ridgeline.io.SourceStreams;
import dev.ridgeline.model.DataType;
import dev.ridgeline.model.GradientList;
import dev.ridgeline.model.UserException;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash2;
import org.jspecify.annotations.Nullable;

/** The graph compiler's file of gradient sizes and BP times. It holds no split: the compiler searches its own from these timings. */
public final class KnowledgeBank {
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final Map<DataType, Integer> TYPE_CODES = Map.of(
            DataType.UNKNOWN,
            0,
            DataType.FLOAT32,
            0,
            DataType.FLOAT16,
            1,
            DataType.INT8,
            2,
            DataType.INT32,
            3,
            DataType.INT16,
            6,
            DataType.BFLOAT16,
            27);
    private static final long LARGEST = 1_000_000_000_000L;

    private KnowledgeBank() {}

    /** Where the tuner would write the bank of that chip. */
    public static Path locate(String soc, Map<String, String> environment, Path home) {
        String chosen = environment.getOrDefault("TUNE_BANK_PATH", "");
        if (!chosen.isEmpty() && !Files.isDirectory(Path.of(chosen))) {
            throw new UserException("advice.bank_path", chosen);
        }
        return (chosen.isEmpty()
                        ? home.resolve("Ascend/latest/data/aoe/custom/graph").resolve(soc)
                        : Path.of(chosen))
                .resolve(soc + "_gradient_fusion.json");
    }

    /** The hash of the one public entry covers only the count and the types of the gradients. Another version's may not. */
    public static String guessHash(List<DataType> types) {
        byte[] text = types.stream()
                .map(type -> Optional.ofNullable(TYPE_CODES.get(type))
                                .orElseThrow(() -> new UserException("advice.bank_type", type.label()))
                        + "0")
                .collect(Collectors.joining())
                .getBytes(US_ASCII);
        return Long.toUnsignedString(MurmurHash2.hash64(text, text.length, 0xC70F6907));
    }

    /** @param hash which entry; null if there is only one */
    public static GradientList read(Path file, @Nullable String hash) {
        List<JsonNode> entries = entriesOf(file)
                .valueStream()
                .filter(entry -> !isPlaceholder(entry))
                .toList();
        List<JsonNode> chosen = entries.stream()
                .filter(entry ->
                        hash == null || entry.path("modelhash").asText().equals(hash))
                .toList();
        if (chosen.size() != 1) {
            throw new UserException(
                    entries.isEmpty()
                            ? Message.of("advice.bank_empty", file)
                            : Message.of(
                                    "advice.bank_choose",
                                    file,
                                    entries.stream()
                                            .map(entry ->
                                                    entry.path("modelhash").asText())
                                            .collect(Collectors.joining(", "))));
        }
        long[] bytes = numbers(file, chosen.get(0), "gradientSize", 0);
        // The first time is a timestamp, and each later one the gap to the gradient before.
        long[] readyNs = numbers(file, chosen.get(0), "gradientTime", 1);
        if (bytes.length != readyNs.length) {
            throw new UserException("advice.bank_lengths", file, bytes.length, readyNs.length);
        }
        readyNs[0] = 0;
        Arrays.parallelPrefix(readyNs, Long::sum);
        return new GradientList(
                bytes,
                readyNs,
                Collections.nCopies(bytes.length, DataType.UNKNOWN),
                Collections.nCopies(bytes.length, ""),
                List.of());
    }

    /** Replaces the model's entries and keeps all others. Returns the backup of the file as it was, if there was one. */
    public static Optional<Path> merge(Path file, String hash, long[] bytes, long[] readyNs) {
        boolean exists = Files.exists(file);
        ArrayNode bank = exists ? entriesOf(file) : JSON.createArrayNode();
        // The compiler would join two entries of one hash into a single longer model.
        bank.removeIf(entry -> entry.path("modelhash").asText().equals(hash));
        ObjectNode value = bank.addObject().put("modelhash", hash).putObject("modelvalue");
        Arrays.stream(bytes).forEach(value.putArray("gradientSize")::add);
        IntStream.range(0, readyNs.length)
                .mapToLong(index -> index == 0 ? 0 : readyNs[index] - readyNs[index - 1])
                .forEach(value.putArray("gradientTime")::add);
        try {
            Path real = exists
                    ? file.toRealPath()
                    : Files.createDirectories(
                                    requireNonNull(file.toAbsolutePath().getParent()))
                            .resolve(file.getFileName());
            Optional<Path> backup = exists
                    ? Optional.of(Files.copy(real, freeBackupOf(real), StandardCopyOption.COPY_ATTRIBUTES))
                    : Optional.empty();
            JsonFiles.write(real, bank);
            return backup;
        } catch (IOException failure) {
            throw OutputErrors.cannotWrite(file, failure);
        }
    }

    private static Path freeBackupOf(Path file) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> file.resolveSibling(file.getFileName() + "." + number + ".bak"))
                .filter(Files::notExists)
                .findFirst()
                .orElseThrow();
    }

    private static ArrayNode entriesOf(Path file) {
        try (InputStream in = SourceStreams.open(file, Progress.NONE)) {
            JsonNode bank = JSON.readTree(in);
            if (bank.isMissingNode()) {
                return JSON.createArrayNode();
            } else if (bank instanceof ArrayNode entries
                    && entries.valueStream().allMatch(entry -> entry.has("modelhash"))) {
                return entries;
            }
            throw new UserException("advice.not_a_bank", file);
        } catch (JsonProcessingException corrupt) {
            throw new UserException(
                    "advice.bank_json",
                    file,
                    corrupt.getLocation() == null ? 1 : corrupt.getLocation().getLineNr(),
                    ParseFaults.causeOf(corrupt),
                    corrupt);
        } catch (IOException failure) {
            throw SourceStreams.unreadable(file, failure);
        }
    }

    private static boolean isPlaceholder(JsonNode entry) {
        JsonNode sizes = entry.at("/modelvalue/gradientSize");
        return sizes.isArray() && sizes.valueStream().allMatch(size -> size.isNumber() && size.asLong() == 0);
    }

    private static long[] numbers(Path file, JsonNode entry, String name, int unchecked) {
        JsonNode array = entry.path("modelvalue").path(name);
        if (array.isEmpty()
                || !array.valueStream()
                        .skip(unchecked)
                        .allMatch(number ->
                                number.canConvertToLong() && number.asLong() >= 0 && number.asLong() <= LARGEST)) {
            throw new UserException(
                    "advice.bank_numbers", file, name, entry.path("modelhash").asText());
        }
        return array.valueStream().mapToLong(JsonNode::asLong).toArray();
    }
}
