package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.Advice;
import dev.ridgeline.advice.Advisor;
import dev.ridgeline.advice.ListAdvisor;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.PlanCheck;
import dev.ridgeline.advice.Question;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.export.BankExport;
import dev.ridgeline.export.FusionTables;
import dev.ridgeline.export.KnowledgeBank;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.fusion.cluster.Cluster;
import dev.ridgeline.fusion.cluster.Operation;
import dev.ridgeline.fusion.targets.Target;
import dev.ridgeline.model.Note;
import dev.ridgeline.read.table.GradientTable;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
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

    @CommandLine.Mixin
    private GraphOption graph = new GraphOption();

    @CommandLine.Option(
            names = "--ends",
            split = ",",
            paramLabel = "ENDS",
            description = "Also predict this split of your own, as the row custom. --target and --save then follow it.")
    private @Nullable List<Integer> ends;

    @CommandLine.Option(
            names = "--target",
            paramLabel = "TARGET",
            completionCandidates = TargetNames.class,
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

    @CommandLine.Mixin
    private SavedPlanOptions saved = new SavedPlanOptions();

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
        Inputs inputs = arguments.isEmpty()
                ? new Inputs(List.of(), List.of(), false)
                : chosen.resolve(ridgeline, workspace(), arguments, console()).map(run -> run.ofGraph(graph.id));
        if (saved.lists) {
            String run = inputs.onlyOne().name();
            output.write(FusionTables.saved(run, SavedPlan.allOf(workspace().userData(), run)), console());
            return inputs.status();
        }
        List<Warning> failures = new ArrayList<>(inputs.warnings());
        Map<String, Advice> byRun = adviseAll(inputs, question, failures);
        ResultTable<?> table = saved.oldRun == null
                ? FusionTables.of(byRun)
                : check(ridgeline, saved.oldRun, inputs.onlyOne(), byRun, question);
        if (BANK.equals(target)) {
            output.print(table.withWarningsFirst(failures), console());
        } else {
            output.write(table.withWarningsFirst(failures), console());
        }
        return byRun.size() < inputs.runs().size() ? ExitStatus.SOME_FAILED : inputs.status();
    }

    /** Of several runs, one that cannot be advised does not stop the others. */
    private Map<String, Advice> adviseAll(Inputs inputs, Question question, List<Warning> failures) {
        Map<String, Advice> byRun = new LinkedHashMap<>();
        if (gradients != null) {
            byRun.put(
                    String.valueOf(gradients.getFileName()),
                    export(ListAdvisor.advise(GradientTable.read(gradients), question), question));
        } else if (bank != null) {
            byRun.put(
                    String.valueOf(bank.getFileName()),
                    export(ListAdvisor.advise(KnowledgeBank.read(bank, hash), question), question));
        }
        List<RunAnalysis> runs = !arguments.isEmpty() && (BANK.equals(target) || saved.oldRun != null)
                ? List.of(inputs.onlyOne())
                : inputs.runs();
        for (RunAnalysis run : runs) {
            try {
                Advice advice = Advisor.advise(run, question);
                advice = advice.problem() == null && runs.size() > 1 ? advice : export(advice, question);
                if (advice.problem() == null && runs.size() > 1) {
                    failures.add(
                            Note.of("no_plan", "%s has no plan, and so no rows. %s", run.name(), advice.explanation()));
                }
                byRun.put(run.name(), advice);
                if (advice.problem() != null || runs.size() == 1) {
                    saved.saveIfAsked(advice, workspace().userData(), run.name(), console());
                }
            } catch (RidgelineException unusable) {
                if (runs.size() == 1 || (byRun.isEmpty() && run.equals(runs.get(runs.size() - 1)))) {
                    failures.forEach(console()::warn);
                    throw unusable;
                }
                failures.add(new Note("input_failed", String.valueOf(unusable.getMessage())));
            }
        }
        return byRun;
    }

    private Advice export(Advice found, Question question) {
        Advice advice = ends == null ? found : found.withCustom(ends);
        return BANK.equals(target)
                ? BankExport.write(advice, bankFile(), hash)
                : framework()
                        .map(framework -> advice.exportedTo(framework, question.limits()))
                        .orElse(advice);
    }

    private ResultTable<?> check(
            Ridgeline ridgeline, String old, RunAnalysis run, Map<String, Advice> byRun, Question question) {
        RunAnalysis before = Inputs.resolve(ridgeline, workspace(), List.of(old), ImportOptions.defaults(), console())
                .onlyOne()
                .ofGraph(graph.id);
        SavedPlan earlier = saved.planOf(workspace().userData(), before.name())
                .orElseGet(
                        () -> SavedPlan.of(NamedPlan.RECOMMENDED, export(Advisor.advise(before, question), question)));
        Advice advice = requireNonNull(byRun.get(run.name()));
        return FusionTables.checked(run.name(), advice, PlanCheck.of(before.name(), earlier, run, advice));
    }

    private Question checkedQuestion() {
        require(
                Stream.of(arguments.isEmpty() ? null : arguments, gradients, bank, estimated)
                                .filter(Objects::nonNull)
                                .count()
                        == 1,
                "give one of PATH, --gradients, --bank and --cost");
        require(!saved.needsRun() || !arguments.isEmpty(), "--save, --saved and --check go with a profile or a run");
        require(saved.name == null || saved.oldRun != null, "--plan goes with --check");
        require(saved.oldRun == null || !BANK.equals(target), "--check does not go with --target bank");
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
