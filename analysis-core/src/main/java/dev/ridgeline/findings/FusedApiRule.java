package dev.ridgeline.findings;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.Missing;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Sequences of forward operators that one fused operator replaces. Without host ops, the kernels' types stand for them. */
enum FusedApiRule implements KernelRule {
    ATTENTION("MATMUL (?:(?:DIV|MUL|ADD|MASK) ){0,5}SOFTMAX (?:(?:DROPOUT|MUL) ){0,2}MATMUL "),
    RMS_NORM("POW MEAN ADD RSQRT (?:MUL ){1,2}"),
    ROTARY("(?:MUL )?NEG CAT (?:MUL ){1,2}ADD "),
    /** The other half's projection can come between the two, and stays. */
    SWIGLU("SILU (?:MATMUL )?MUL ");

    /** These come and go with precision and layout, anywhere in a sequence. */
    private static final Set<OperationNames.Operation> INCIDENTAL =
            EnumSet.of(OperationNames.Operation.CAST, OperationNames.Operation.LAYOUT, OperationNames.Operation.COPY);

    private final String sequence;

    FusedApiRule(String sequence) {
        this.sequence = sequence;
    }

    @Override
    public String id() {
        return "fused_api";
    }

    @Override
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Need need() {
        return Need.TYPES;
    }

    @Override
    public List<Claim> claimsIn(SampledRank rank, List<KernelSample.Task> free) {
        List<KernelSample.Task> kernels = free.stream()
                .filter(task -> task.isKernel() && task.phase() != PhaseSpan.Phase.OPTIMIZER)
                .toList();
        StringBuilder words = new StringBuilder();
        // The first and the last kernel of the call whose word starts at each place.
        NavigableMap<Integer, int[]> calls = new TreeMap<>();
        int lastCall = Missing.INDEX;
        for (int place = 0; place < kernels.size(); place++) {
            int call = rank.ops.outermostOperatorOf(kernels.get(place).op());
            OperationNames.Operation operation = rank.operationOf(rank.calledNameOf(kernels.get(place)));
            if (call != Missing.INDEX && call == lastCall) {
                calls.lastEntry().getValue()[1] = place;
            } else if (!INCIDENTAL.contains(operation)) {
                calls.put(words.length(), new int[] {place, place});
                words.append(operation).append(' ');
                lastCall = call;
            }
        }
        return Pattern.compile("\\b" + sequence)
                .matcher(words)
                .results()
                .map(found -> Claim.ofFusing(kernels
                        .subList(
                                requireNonNull(calls.get(found.start()))[0],
                                calls.lowerEntry(found.end()).getValue()[1] + 1)
                        .stream()
                        .filter(kernel -> this != SWIGLU
                                || rank.operationOf(rank.calledNameOf(kernel)) != OperationNames.Operation.MATMUL)
                        .toList()))
                .toList();
    }
}
