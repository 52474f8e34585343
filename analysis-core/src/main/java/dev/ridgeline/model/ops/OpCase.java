package dev.ridgeline.model.ops;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result file. Text that the file lacks is empty.
 *
 * @param shapes of the inputs, written as profiles write them: {@code 128,1024;1}
 * @param inputTypes likewise; a single one stands for all inputs
 * @param bytes of all inputs and outputs
 * @param message what a worker that died left behind
 * @param cells one for each of the file's columns; none unless they were asked for
 */
public record OpCase(
        String name,
        long line,
        String operator,
        String chip,
        String shapes,
        String inputTypes,
        @Nullable Long bytes,
        String message,
        List<String> cells) {
    /** The kit writes {@code mat_mul_v3} where profiles have {@code MatMulV3}. */
    public static String plainName(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    public String title() {
        return name.isEmpty() ? "line " + line : name;
    }
}
