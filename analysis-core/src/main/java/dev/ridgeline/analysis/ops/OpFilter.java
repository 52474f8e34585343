package dev.ridgeline.analysis.ops;

import dev.ridgeline.model.ops.OpCase;
import dev.ridgeline.model.ops.OpResult;
import dev.ridgeline.model.ops.OpStatus;
import java.util.Set;

/**
 * Which rows to keep. What is empty keeps all.
 *
 * @param text part of a case's or an operator's name
 */
public record OpFilter(
        String text, Set<OpStatus> statuses, Set<String> modes, Set<String> operators, Set<String> chips) {
    public static final OpFilter ALL = new OpFilter("", Set.of(), Set.of(), Set.of(), Set.of());

    public OpFilter withText(String other) {
        return new OpFilter(other, statuses, modes, operators, chips);
    }

    public OpFilter withStatuses(Set<OpStatus> others) {
        return new OpFilter(text, others, modes, operators, chips);
    }

    public OpFilter withModes(Set<String> others) {
        return new OpFilter(text, statuses, others, operators, chips);
    }

    public OpFilter withOperators(Set<String> others) {
        return new OpFilter(text, statuses, modes, others, chips);
    }

    public OpFilter withChips(Set<String> others) {
        return new OpFilter(text, statuses, modes, operators, others);
    }

    boolean matches(OpResult result) {
        OpCase test = result.of();
        return OpCase.plainName(test.name() + " " + test.operator()).contains(OpCase.plainName(text))
                && (statuses.isEmpty() || statuses.contains(result.status()))
                && matches(modes, result.mode())
                && matches(operators, test.operator())
                && matches(chips, test.chip());
    }

    private static boolean matches(Set<String> chosen, String name) {
        return chosen.isEmpty() || chosen.stream().map(OpCase::plainName).anyMatch(OpCase.plainName(name)::equals);
    }
}
