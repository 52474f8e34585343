package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.Ridgeline;
import dev.ridgeline.advice.FusionAdvisor;
import dev.ridgeline.advice.FusionOptions;
import dev.ridgeline.advice.FusionResult;
import dev.ridgeline.advice.GradientListAdvisor;
import dev.ridgeline.advice.NamedPlan;
import dev.ridgeline.advice.PlanCheck;
import dev.ridgeline.advice.SavedPlan;
import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.bank.KnowledgeBank;
import dev.ridgeline.export.bank.KnowledgeBankExport;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.tables.FusionTables;
import dev.ridgeline.fusion.cluster.ClusterModel;
import dev.ridgeline.fusion.cluster.CollectiveOperation;
import dev.ridgeline.fusion.targets.Framework;
import dev.ridgeline.model.Note;
import dev.ridgeline.read.table.GradientTable;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(name = "fusion", sortOptions = false)
final class FusionCommand extends Subcommand {
    private static final String BANK = "bank";

    @CommandLine.Parameters(arity = "0..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @CommandLine.Option(names = "--gradients", paramLabel = "FILE.csv", descriptionKey = "fusion.gradients")
    private @Nullable Path gradients;

    @CommandLine.Option(names = "--bank", paramLabel = "FILE.json", descriptionKey = "fusion.bank")
    private @Nullable Path bank;

    @CommandLine.Mixin
    private GraphOption graph = new GraphOption();

    @CommandLine.Option(names = "--ends", split = ",", paramLabel = "ENDS", descriptionKey = "fusion.ends")
    private @Nullable List<Integer> ends;

    @CommandLine.Option(
            names = "--target",
            paramLabel = "TARGET",
            completionCandidates = TargetNames.class,
            descriptionKey = "fusion.target")
    private @Nullable String target;

    @CommandLine.Option(names = "--soc", paramLabel = "NAME", descriptionKey = "fusion.soc")
    private @Nullable String soc;

    @CommandLine.Option(names = "--hash", paramLabel = "NUMBER", descriptionKey = "fusion.hash")
    private @Nullable String hash;

    @CommandLine.Mixin
    private PlanOptions plan = new PlanOptions();

    @CommandLine.Mixin
    private SavedPlanOptions saved = new SavedPlanOptions();

    @CommandLine.Option(names = "--cost", paramLabel = "COLLECTIVE", descriptionKey = "fusion.cost")
    private @Nullable String estimated;

    @CommandLine.Option(names = "--bytes", paramLabel = "N", descriptionKey = "fusion.bytes")
    private @Nullable Long bytes;

    @CommandLine.Option(names = "--roots", paramLabel = "N", descriptionKey = "fusion.roots")
    private int roots = 1;

    @CommandLine.Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @CommandLine.Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(Ridgeline ridgeline) {
        FusionOptions options = checkedQuestion();
        if (estimated != null) {
            output.write(
                    estimate(requireNonNullElse(options.cluster(), ClusterModel.ONE_SERVER), estimated), console());
            return ExitStatus.DONE;
        }
        ResolvedInputs inputs = arguments.isEmpty()
                ? new ResolvedInputs(List.of(), List.of(), false)
                : chosen.resolve(ridgeline, workspace(), arguments, console()).map(run -> run.ofGraph(graph.id));
        if (saved.lists) {
            String run = inputs.onlyOne().name();
            output.write(FusionTables.saved(run, SavedPlan.allOf(workspace().userData(), run)), console());
            return inputs.status();
        }
        List<Warning> failures = new ArrayList<>(inputs.warnings());
        Map<String, FusionResult> byRun = adviseAll(inputs, options, failures);
        ResultTable<?> table = saved.oldRun == null
                ? FusionTables.of(byRun)
                : check(ridgeline, saved.oldRun, inputs.onlyOne(), byRun, options);
        if (BANK.equals(target)) {
            output.print(table.withWarningsFirst(failures), console());
        } else {
            output.write(table.withWarningsFirst(failures), console());
        }
        return byRun.size() < inputs.runs().size() ? ExitStatus.SOME_FAILED : inputs.status();
    }

    /** Of several runs, one that cannot be advised does not stop the others. */
    private Map<String, FusionResult> adviseAll(ResolvedInputs inputs, FusionOptions options, List<Warning> failures) {
        Map<String, FusionResult> byRun = new LinkedHashMap<>();
        if (gradients != null) {
            byRun.put(
                    String.valueOf(gradients.getFileName()),
                    export(
                            GradientListAdvisor.advise(GradientTable.read(gradients, chosen.encoding()), options),
                            options));
        } else if (bank != null) {
            byRun.put(
                    String.valueOf(bank.getFileName()),
                    export(GradientListAdvisor.advise(KnowledgeBank.read(bank, hash), options), options));
        }
        List<RunAnalysis> runs = !arguments.isEmpty() && (BANK.equals(target) || saved.oldRun != null)
                ? List.of(inputs.onlyOne())
                : inputs.runs();
        for (RunAnalysis run : runs) {
            try {
                FusionResult advice = FusionAdvisor.advise(run, options);
                advice = advice.input() == null && runs.size() > 1 ? advice : export(advice, options);
                if (advice.input() == null && runs.size() > 1) {
                    failures.add(Note.of(WarningCode.NO_PLAN, "cli.no_plan", run.name(), advice.text()));
                }
                byRun.put(run.name(), advice);
                if (advice.input() != null || runs.size() == 1) {
                    saved.saveIfAsked(advice, workspace().userData(), run.name(), console());
                }
            } catch (RidgelineException unusable) {
                if (runs.size() == 1 || (byRun.isEmpty() && run.equals(runs.get(runs.size() - 1)))) {
                    failures.forEach(console()::warn);
                    throw unusable;
                }
                failures.add(new Note(WarningCode.INPUT_FAILED, Message.reason(unusable)));
            }
        }
        return byRun;
    }

    private FusionResult export(FusionResult found, FusionOptions options) {
        FusionResult advice = ends == null ? found : found.withCustom(ends);
        return BANK.equals(target)
                ? KnowledgeBankExport.write(advice, bankFile(), hash)
                : framework()
                        .map(framework -> advice.exportedTo(framework, options.limits()))
                        .orElse(advice);
    }

    private ResultTable<?> check(
            Ridgeline ridgeline, String old, RunAnalysis run, Map<String, FusionResult> byRun, FusionOptions options) {
        RunAnalysis before = ResolvedInputs.resolve(
                        ridgeline, workspace(), List.of(old), ImportOptions.defaults(), console())
                .onlyOne()
                .ofGraph(graph.id);
        SavedPlan earlier = saved.planOf(workspace().userData(), before.name())
                .orElseGet(() ->
                        SavedPlan.of(NamedPlan.RECOMMENDED, export(FusionAdvisor.advise(before, options), options)));
        FusionResult advice = requireNonNull(byRun.get(run.name()));
        return FusionTables.checked(run.name(), advice, PlanCheck.of(before.name(), earlier, run, advice));
    }

    private FusionOptions checkedQuestion() {
        require(
                Stream.of(arguments.isEmpty() ? null : arguments, gradients, bank, estimated)
                                .filter(Objects::nonNull)
                                .count()
                        == 1,
                Message.of("cli.one_input"));
        require(!saved.needsRun() || !arguments.isEmpty(), Message.of("cli.save_needs_run"));
        require(saved.name == null || saved.oldRun != null, Message.of("cli.plan_needs_check"));
        require(saved.oldRun == null || !BANK.equals(target), Message.of("cli.check_not_bank"));
        require(
                (estimated == null) == (bytes == null) && requireNonNullElse(bytes, 0L) >= 0 && roots > 0,
                Message.of("cli.cost_and_bytes"));
        require(
                target == null || target.equals(BANK) || framework().isPresent(),
                Message.of(
                        "cli.bad_target",
                        Arrays.stream(Framework.values()).map(Framework::label).toList(),
                        target));
        require(
                !BANK.equals(target)
                        || output.file() != null
                        || requireNonNullElse(soc, "").matches("[\\w-]+"),
                Message.of("cli.bank_needs_soc"));
        require(
                hash == null || (hash.matches("0|[1-9]\\d{0,19}") && new BigInteger(hash).bitLength() <= Long.SIZE),
                Message.of("cli.bad_hash"));
        try {
            return plan.question();
        } catch (IllegalArgumentException impossible) {
            throw wrongUsage(Message.reason(impossible));
        }
    }

    private void require(boolean condition, Message otherwise) {
        if (!condition) {
            throw wrongUsage(otherwise);
        }
    }

    private Optional<Framework> framework() {
        return Arrays.stream(Framework.values())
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

    private ResultTable<?> estimate(ClusterModel cluster, String name) {
        try {
            CollectiveOperation operation = PlanOptions.operationNamed(name);
            return FusionTables.estimate(operation, cluster, cluster.costOf(operation, roots), requireNonNull(bytes));
        } catch (IllegalArgumentException unknown) {
            throw wrongUsage(Message.reason(unknown));
        }
    }
}
