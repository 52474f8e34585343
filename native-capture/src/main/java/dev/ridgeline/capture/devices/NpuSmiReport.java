package dev.ridgeline.capture.devices;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@code npu-smi info} prints, in any of its layouts. What it does not state is null. */
public record NpuSmiReport(@Nullable String version, List<Chip> chips, List<DeviceProcess> processes) {
    private static final Pattern VERSION = Pattern.compile("Version:\\s*([^\\s|]+)");

    /** How much of something is in use. */
    public record MemoryUse(long used, long total) {}

    /** @param stated its Phy-ID or Device, where the layout has such a column */
    public record Chip(
            int card,
            int chip,
            @Nullable Integer stated,
            String name,
            String health,
            @Nullable String bus,
            @Nullable Double powerW,
            @Nullable Double temperatureC,
            @Nullable Double busyPercent,
            @Nullable MemoryUse memoryMb,
            @Nullable MemoryUse hbmMb) {
        /** A card can hold two chips, and its id can be anything. */
        public int device() {
            return requireNonNullElse(stated, card);
        }

        public @Nullable MemoryUse deviceMemoryMb() {
            return hbmMb != null ? hbmMb : memoryMb;
        }
    }

    public record DeviceProcess(
            int card,
            int chip,
            long pid,
            String name,
            @Nullable Long memoryMb) {}

    /** Text around the tables, and a row that makes no sense, are passed over. */
    public static NpuSmiReport parse(String text) {
        List<Chip> chips = new ArrayList<>();
        List<DeviceProcess> processes = new ArrayList<>();
        boolean inProcesses = false;
        List<String> upper = null;
        for (String line : text.lines()
                .map(String::strip)
                .filter(row -> row.startsWith("|"))
                .toList()) {
            List<String> cells = Arrays.stream(
                            line.substring(1).replaceFirst("\\|$", "").split("\\|", -1))
                    .map(String::strip)
                    .toList();
            inProcesses |= line.contains("Process id");
            if (cells.size() < 3) {
                continue;
            }
            if (inProcesses) {
                occupantOf(cells).ifPresent(processes::add);
            } else if (namesCard(cells)) {
                upper = cells;
            } else if (upper != null) {
                chipOf(upper, cells).ifPresent(chips::add);
                upper = null;
            }
        }
        Matcher version = VERSION.matcher(text);
        return new NpuSmiReport(version.find() ? version.group(1) : null, chips, processes);
    }

    /** A chip's upper row has its card's id and a name, which is never a bare number. */
    private static boolean namesCard(List<String> cells) {
        return identityOf(cells).matches("\\d{1,9}\\s+\\S*[A-Za-z].*");
    }

    /** The 950 layout has it in two cells. */
    private static String identityOf(List<String> cells) {
        return String.join(" ", cells.subList(0, cells.size() - 2)).strip();
    }

    private static Optional<Chip> chipOf(List<String> upper, List<String> lower) {
        if (!identityOf(lower).matches("(\\d{1,9}(\\s+\\d{1,9})?)?")) {
            return Optional.empty();
        }
        String[] card = identityOf(upper).split("\\s+", 2);
        List<String> ids = wordsOf(identityOf(lower));
        List<String> above = wordsOf(upper.get(upper.size() - 1));
        List<String> below = wordsOf(lower.get(lower.size() - 1));
        String bus = lower.get(lower.size() - 2);
        return Optional.of(new Chip(
                Integer.parseInt(card[0]),
                ids.isEmpty() ? 0 : Integer.parseInt(ids.get(0)),
                ids.size() < 2 ? null : Integer.valueOf(ids.get(1)),
                card[1],
                upper.get(upper.size() - 2),
                bus.equals("NA") ? null : bus,
                numberAt(above, 0),
                numberAt(above, 1),
                numberAt(below, 0),
                useAt(below, 1),
                useAt(below, 2)));
    }

    private static Optional<DeviceProcess> occupantOf(List<String> cells) {
        if (cells.size() < 4
                || !cells.get(0).matches("\\d{1,9}(\\s+\\d{1,9})?")
                || !cells.get(1).matches("\\d{1,18}")) {
            return Optional.empty();
        }
        List<String> ids = wordsOf(cells.get(0));
        return Optional.of(new DeviceProcess(
                Integer.parseInt(ids.get(0)),
                ids.size() < 2 ? 0 : Integer.parseInt(ids.get(1)),
                Long.parseLong(cells.get(1)),
                cells.get(2),
                cells.get(3).matches("\\d{1,18}") ? Long.valueOf(cells.get(3)) : null));
    }

    private static List<String> wordsOf(String cell) {
        return cell.isEmpty()
                ? List.of()
                : List.of(cell.replaceAll("\\s*/\\s*", "/").split("\\s+"));
    }

    private static @Nullable Double numberAt(List<String> words, int index) {
        return index < words.size() && words.get(index).matches("-?\\d+(\\.\\d+)?")
                ? Double.valueOf(words.get(index))
                : null;
    }

    private static @Nullable MemoryUse useAt(List<String> words, int index) {
        if (index >= words.size() || !words.get(index).matches("\\d{1,18}/\\d{1,18}")) {
            return null;
        }
        String[] pair = words.get(index).split("/", 2);
        return new MemoryUse(Long.parseLong(pair[0]), Long.parseLong(pair[1]));
    }
}
