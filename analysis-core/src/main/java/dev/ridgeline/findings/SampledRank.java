package dev.ridgeline.findings;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.collectives.Transport;
import dev.ridgeline.analysis.groups.RankCall;
import dev.ridgeline.analysis.kernels.KernelSample;
import dev.ridgeline.analysis.run.CaptureStep;
import dev.ridgeline.analysis.steps.StepFigures;
import dev.ridgeline.attribution.HostOps;
import dev.ridgeline.attribution.KernelReader;
import dev.ridgeline.dialect.OperationNames;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.store.StoredRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One capture's tasks as the rules on kernels see them. It stands for its peers, which run the same kernels. */
final class SampledRank {
    final KernelSample sample;
    final HostOps ops;
    final boolean isOfNpu;
    /** Turns a time in the sample into one in the rank's whole recording. */
    final double scale;

    private final Supplier<Map<Integer, RankCall>> calls;
    private final Supplier<Map<Integer, Transport>> transports;
    private final Map<String, OperationNames.Operation> operations = new HashMap<>();

    SampledRank(RunFacts facts, StoredRun.Member member) {
        KernelSample own = new KernelSample(facts.run, member);
        sample = own;
        ops = own.reader.ops;
        isOfNpu = KernelReader.isOfNpu(member.open());
        scale = own.scale()
                * (double) computingNs(
                        facts,
                        other -> other.rankTitle().equals(member.rankTitle())
                                && Objects.equals(other.role(), member.role()))
                / (double) computingNs(facts, member::equals);
        calls = new Lazy<>(() -> facts.job()
                .chosenRanks()
                .filter(place -> facts.job().ranks.get(place).members().contains(member))
                .mapToObj(facts.job()::callsOf)
                .flatMap(List::stream)
                .filter(call -> call.call().member().equals(member))
                .collect(Collectors.toMap(call -> call.call().slice(), call -> call, (first, second) -> first)));
        transports = new Lazy<>(() -> Transport.allOf(member.open()));
    }

    Stream<KernelSample.Task> kernels() {
        return sample.tasks.stream().filter(KernelSample.Task::isKernel);
    }

    Optional<RankCall> callOf(KernelSample.Task collective) {
        return collective.isKernel()
                ? Optional.empty()
                : Optional.ofNullable(calls.get().get(collective.slice()));
    }

    Optional<Transport> transportOf(KernelSample.Task collective) {
        return collective.isKernel()
                ? Optional.empty()
                : Optional.ofNullable(transports.get().get(collective.slice()));
    }

    /** The operator that the program called, and else the kernel's type. */
    String calledNameOf(KernelSample.Task task) {
        return requireNonNullElse(ops.nameOf(ops.outermostOperatorOf(task.op())), task.type());
    }

    /** A GPU kernel has no type, and is known by its operator. */
    String kindOf(KernelSample.Task task) {
        return isOfNpu || operationOf(task.type()) == OperationNames.Operation.LAYOUT
                ? task.type()
                : calledNameOf(task);
    }

    OperationNames.Operation operationOf(String name) {
        return operations.computeIfAbsent(name, OperationNames::of);
    }

    private static long computingNs(RunFacts facts, Predicate<StoredRun.Member> wanted) {
        return Math.max(
                1,
                facts.steps().rows().stream()
                        .filter(row -> wanted.test(CaptureStep.of(row).member()))
                        .flatMap(row -> Stream.ofNullable(row.figures().times()))
                        .mapToLong(StepFigures::computingNs)
                        .sum());
    }
}
