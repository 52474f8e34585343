package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.Ridgeline;
import dev.ridgeline.Selection;
import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.Advisor;
import dev.ridgeline.advice.ListAdvisor;
import dev.ridgeline.advice.Question;
import dev.ridgeline.export.BankExport;
import dev.ridgeline.export.FusionTables;
import dev.ridgeline.export.KnowledgeBank;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.fusion.cluster.Cluster;
import dev.ridgeline.fusion.cluster.Operation;
import dev.ridgeline.fusion.targets.Target;
import dev.ridgeline.read.table.GradientTable;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(
        name = "fusion",
        sortOptions = false,
        description = "Set the current gradient fusion split beside the best one, and say what changing it would gain.")
final class FusionCommand extends Subcommand {
    private static final String BANK = "bank";

    @CommandLine.Parameters(
            arity = "0..*",
            paramLabel = "PATH",
            description = "A profile's file or folder, which is imported if need be, or the name of a run.")
    private List<String> arguments = new ArrayList<>();

    @CommandLine.Option(
            names = "--gradients",
            paramLabel = "FILE.csv",
            description =
                    "Instead of a profile: a list with the columns bytes and ready_ns, and optionally dtype and group.")
    private @Nullable Path gradients;

    @CommandLine.Option(
            names = "--bank",
            paramLabel = "FILE.json",
            description = "Instead of a profile: the graph compiler's knowledge bank.")
    private @Nullable Path bank;

    @CommandLine.Option(
            names = "--current",
            split = ",",
            paramLabel = "ENDS",
            description = "With a list or a bank: the last gradient of each bucket in use, such as 27,133,160.")
    private @Nullable List<Integer> current;

    @CommandLine.Option(
            names = "--target",
            paramLabel = "TARGET",
            description =
                    "Give the setting to paste: ddp, hccl-index, hccl-size, mindspore, megatron, deepspeed or horovod. bank writes a bank entry.")
    private @Nullable String target;

    @CommandLine.Option(
            names = "--soc",
            paramLabel = "NAME",
            description = "For --target bank without -o: the chip, such as Ascend910B.")
    private @Nullable String soc;

    @CommandLine.Option(
            names = "--hash",
            paramLabel = "NUMBER",
            description = "The model's hash in a bank, which the compiler logs as fusionHash.")
    private @Nullable String hash;

    @CommandLine.Mixin
    private PlanOptions plan = new PlanOptions();

    @CommandLine.Option(
            names = "--cost",
            paramLabel = "COLLECTIVE",
            description = "Only print the cluster model's estimate for this collective of --bytes.")
    private @Nullable String estimated;

    @CommandLine.Option(names = "--bytes", paramLabel = "N", description = "The message's size, for --cost.")
    private @Nullable Long bytes;

    @CommandLine.Option(
            names = "--roots",
            paramLabel = "N",
            description = "The roots of a multi-root collective, for --cost. Default: 1.")
    private int roots = 1;

    @CommandLine.Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @CommandLine.Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        Question question = checkedQuestion();
        if (estimated != null) {
            output.write(estimate(requireNonNullElse(question.cluster(), Cluster.ONE_SERVER), estimated), console());
            return ExitStatus.DONE;
        }
        Map<String, Advice> byRun = new LinkedHashMap<>();
        Inputs inputs = arguments.isEmpty()
                ? new Inputs(List.of(), List.of(), false)
                : chosen.resolve(ridgeline, arguments, console());
        if (gradients != null) {
            byRun.put(
                    String.valueOf(gradients.getFileName()),
                    ListAdvisor.advise(GradientTable.read(gradients), current, question));
        } else if (bank != null) {
            byRun.put(
                    String.valueOf(bank.getFileName()),
                    ListAdvisor.advise(KnowledgeBank.read(bank, hash), current, question));
        }
        for (Selection selection : target == null || inputs.selections().isEmpty()
                ? inputs.selections()
                : List.of(Inputs.onlyOne(inputs.selections()))) {
            byRun.put(selection.run(), Advisor.advise(analysisOf(selection), question));
        }
        if (BANK.equals(target)) {
            byRun.replaceAll((run, advice) -> BankExport.write(advice, bankFile(), hash));
            output.print(FusionTables.of(byRun).withWarningsFirst(inputs.warnings()), console());
        } else {
            framework()
                    .ifPresent(framework ->
                            byRun.replaceAll((run, advice) -> advice.exportedTo(framework, question.limits())));
            output.write(FusionTables.of(byRun).withWarningsFirst(inputs.warnings()), console());
        }
        return inputs.status();
    }

    private Question checkedQuestion() {
        require(
                Stream.of(arguments.isEmpty() ? null : arguments, gradients, bank, estimated)
                                .filter(Objects::nonNull)
                                .count()
                        == 1,
                "give one of PATH, --gradients, --bank and --cost");
        require(
                current == null || gradients != null || bank != null,
                "--current goes with --gradients or --bank; a profile shows its own split");
        require(
                (estimated == null) == (bytes == null) && requireNonNullElse(bytes, 0L) >= 0 && roots > 0,
                "--cost and --bytes go together, and no count may be negative");
        require(
                target == null || target.equals(BANK) || framework().isPresent(),
                "--target takes %s or bank, not '%s'"
                        .formatted(
                                Arrays.stream(Target.values())
                                        .map(Target::label)
                                        .collect(Collectors.joining(", ")),
                                target));
        require(
                !BANK.equals(target)
                        || output.file() != null
                        || requireNonNullElse(soc, "").matches("[\\w-]+"),
                "--target bank needs --soc with a chip's name such as Ascend910B, or a file with -o");
        require(
                hash == null || (hash.matches("0|[1-9]\\d{0,19}") && new BigInteger(hash).bitLength() <= Long.SIZE),
                "--hash takes an unsigned 64-bit number");
        try {
            return plan.question();
        } catch (IllegalArgumentException impossible) {
            throw wrongUsage(String.valueOf(impossible.getMessage()));
        }
    }

    private void require(boolean condition, String otherwise) {
        if (!condition) {
            throw wrongUsage(otherwise);
        }
    }

    private Optional<Target> framework() {
        return Arrays.stream(Target.values())
                .filter(known -> known.label().equalsIgnoreCase(target))
                .findFirst();
    }

    private Path bankFile() {
        return Objects.requireNonNullElseGet(
                output.file(),
                () -> KnowledgeBank.locate(
                        requireNonNull(soc),
                        System.getenv(),
                        Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")))));
    }

    private ResultTable<?> estimate(Cluster cluster, String name) {
        try {
            Operation operation = PlanOptions.operationNamed(name);
            return FusionTables.estimate(operation, cluster, cluster.costOf(operation, roots), requireNonNull(bytes));
        } catch (IllegalArgumentException unknown) {
            throw wrongUsage(String.valueOf(unknown.getMessage()));
        }
    }
}
