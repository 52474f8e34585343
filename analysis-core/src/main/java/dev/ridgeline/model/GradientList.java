package dev.ridgeline.model;

import java.util.List;

/**
 * Gradients that a user has listed, in ready order.
 *
 * @param types {@link DataType#UNKNOWN} where none is given
 * @param groups empty where none is given
 */
public record GradientList(long[] bytes, long[] readyNs, List<DataType> types, List<String> groups, List<Note> notes) {}
