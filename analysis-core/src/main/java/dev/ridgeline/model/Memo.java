package dev.ridgeline.model;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers a function's answers, for the cells of a column, which mostly repeat. It holds so many, and then only computes. */
public final class Memo<K, V> {
    private static final int MOST_ANSWERS = 4096;

    private final Map<K, V> answers = new HashMap<>();
    private final Function<K, V> function;

    public Memo(Function<K, V> function) {
        this.function = function;
    }

    public V get(K key) {
        V answer = answers.get(key);
        if (answer == null) {
            answer = function.apply(key);
            if (answers.size() < MOST_ANSWERS) {
                answers.put(key, answer);
            }
        }
        return answer;
    }
}
