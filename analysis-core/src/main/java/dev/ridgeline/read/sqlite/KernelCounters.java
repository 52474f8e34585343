package dev.ridgeline.read.sqlite;

import dev.ridgeline.model.Missing;
import dev.ridgeline.read.io.ArgumentWriter;
import dev.ridgeline.read.io.DecimalParser;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.io.IOException;
import java.sql.SQLException;

/** The hardware counters of some kernels, under the names and in the units of the text export's columns. The table has a row for each value. */
final class KernelCounters {
    private static final int MOST_COUNTERS = 200;
    private static final int DECIMALS = 6;

    /** @param values by execution; NaN where it has none */
    private record Counter(String column, double factor, DoubleArrayList values, Long2IntMap lastOfRepeated) {}

    private final Long2ObjectMap<Counter> counters = new Long2ObjectLinkedOpenHashMap<>();
    /** A graph's kernel keeps its id from one iteration to the next, so an id has a chain of executions. */
    private final Long2IntMap firstExecution = new Long2IntOpenHashMap();

    private final IntArrayList nextExecution = new IntArrayList();

    /** Reads those of the tasks with these ids. */
    KernelCounters(ExportContext context, CounterRows rows, IdRange tasks) throws SQLException, IOException {
        firstExecution.defaultReturnValue(Missing.INDEX);
        rows.forEachOf(tasks, (task, name, value) -> {
            if (counters.size() < MOST_COUNTERS && !counters.containsKey(name)) {
                counters.put(name, counterNamed(context.string(name)));
            }
            Counter counter = counters.get(name);
            if (counter != null) {
                add(task, counter, value);
            }
        });
    }

    /** Takes the values of the task's next execution. */
    void putNext(long task, ArgumentWriter arguments) {
        int execution = firstExecution.get(task);
        if (execution != Missing.INDEX) {
            firstExecution.put(task, nextExecution.getInt(execution));
            for (Counter counter : counters.values()) {
                if (has(counter, execution)) {
                    arguments.putDecimal(
                            counter.column, Math.round(counter.values.getDouble(execution) * counter.factor), DECIMALS);
                }
            }
        }
    }

    private void add(long task, Counter counter, double value) {
        int execution = firstExecution.computeIfAbsent(task, (long unseen) -> newExecution());
        if (has(counter, execution)) {
            int last = counter.lastOfRepeated.getOrDefault(task, execution);
            execution = nextExecution.getInt(last) == Missing.INDEX ? newExecution() : nextExecution.getInt(last);
            nextExecution.set(last, execution);
            counter.lastOfRepeated.put(task, execution);
        }
        while (counter.values.size() <= execution) {
            counter.values.add(Double.NaN);
        }
        counter.values.set(execution, value);
    }

    private int newExecution() {
        nextExecution.add(Missing.INDEX);
        return nextExecution.size() - 1;
    }

    private static boolean has(Counter counter, int execution) {
        return execution < counter.values.size() && !Double.isNaN(counter.values.getDouble(execution));
    }

    /** Its times are in nanoseconds. */
    private static Counter counterNamed(String name) {
        String column = switch (name) {
            case "aic_total_time", "total_time" -> "aicore_time";
            case "aiv_total_time" -> "aiv_time";
            default -> name;
        };
        boolean isTime = column.endsWith("_time");
        return new Counter(
                isTime ? column + "(us)" : column,
                Math.pow(10, isTime ? DECIMALS - DecimalParser.MICROS : DECIMALS),
                new DoubleArrayList(),
                new Long2IntOpenHashMap());
    }
}
