package dev.ridgeline.model;

import java.util.List;

/**
 * A set of ranks that communicate.
 *
 * @param id what the tasks' group column holds
 * @param purpose the framework's word for it, such as {@code dp} or {@code tp}
 */
public record CommunicationGroup(String id, String name, String purpose, List<Integer> ranks) {}
