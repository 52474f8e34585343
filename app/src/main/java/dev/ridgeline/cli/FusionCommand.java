package dev.ridgeline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fusion", sortOptions = false)
final class FusionCommand extends Subcommand {
    private static final String BANK = "bank";

    @Parameters(arity = "0..*", paramLabel = "PATH", descriptionKey = "analysis.path")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--gradients", paramLabel = "FILE.csv")
    private @Nullable Path gradients;

    @Option(names = "--bank", paramLabel = "FILE.json")
    private @Nullable Path bank;

    @Mixin
    private GraphOption graph = new GraphOption();

    @Option(names = "--ends", split = ",", paramLabel = "ENDS")
    private @Nullable List<Integer> ends;

    @Option(names = "--target", paramLabel = "TARGET", completionCandidates = TargetNames.class)
    private @Nullable String target;

    @Option(names = "--soc", paramLabel = "NAME")
    private @Nullable String soc;

    @Option(names = "--hash", paramLabel = "NUMBER")
    private @Nullable String hash;

    @Mixin
    private PlanOptions plan = new PlanOptions();

    @Mixin
    private SavedPlanOptions saved = new SavedPlanOptions();

    @Option(names = "--cost", paramLabel = "COLLECTIVE")
    private @Nullable String estimated;

    @Option(names = "--bytes", paramLabel = "N")
    private @Nullable Long bytes;

    @Option(names = "--roots", paramLabel = "N")
    private int roots = 1;

    @Mixin
    private SelectionOptions chosen = new SelectionOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    int run(CommandContext context) {
        FusionOptions options = checkedOptions();
        if (estimated != null) {
            output.write(
                    estimate(requireNonNullElse(options.cluster(), ClusterModel.ONE_SERVER), estimated), console());
            return ExitStatus.DONE;
        }
        ResolvedInputs inputs = arguments.isEmpty()
                ? new ResolvedInputs(List.of(), List.of(), false)
                : chosen.resolve(context, arguments).map(run -> run.ofGraph(graph.id));
        if (saved.lists) {
            String run = inputs.onlyOne().name();
            output.write(
                    FusionTables.saved(run, SavedPlan.allOf(context.workspace().userData(), run)), console());
            return inputs.status();
        }
        List<Warning> failures = new ArrayList<>(inputs.warnings());
        Map<String, FusionResult> byRun = adviseAll(context, inputs, options, failures);
        ResultTable<?> table = saved.oldRun == null
                ? FusionTables.of(byRun)
                : check(context, saved.oldRun, inputs.onlyOne(), byRun, options);
        if (BANK.equals(target)) {
            output.print(table.withWarningsFirst(failures), console());
        } else {
            output.write(table.withWarningsFirst(failures), console());
        }
        return byRun.size() < inputs.runs().size() ? ExitStatus.SOME_FAILED : inputs.status();
    }

    /** Of several runs, one that cannot be advised does not stop the others. */
    private Map<String, FusionResult> adviseAll(
            CommandContext context, ResolvedInputs inputs, FusionOptions options, List<Warning> failures) {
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
                FusionResult advice =
                        FusionAdvisor.advise(run, options, framework().orElse(null));
                advice = advice.input() == null && runs.size() > 1 ? advice : export(advice, options);
                if (advice.input() == null && runs.size() > 1) {
                    failures.add(Note.of(WarningCode.NO_PLAN, "cli.no_plan", run.name(), advice.text()));
                }
                byRun.put(run.name(), advice);
                if (advice.input() != null || runs.size() == 1) {
                    saved.saveIfAsked(advice, context.workspace().userData(), run.name(), console());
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
            CommandContext context,
            String old,
            RunAnalysis run,
            Map<String, FusionResult> byRun,
            FusionOptions options) {
        RunAnalysis before = context.resolve(old).onlyOne().ofGraph(graph.id);
        SavedPlan earlier = saved.planOf(context.workspace().userData(), before.name())
                .orElseGet(() -> SavedPlan.of(
                        NamedPlan.RECOMMENDED,
                        export(FusionAdvisor.advise(before, options, framework().orElse(null)), options)));
        FusionResult advice = requireNonNull(byRun.get(run.name()));
        return FusionTables.checked(run.name(), advice, PlanCheck.of(before.name(), earlier, run, advice));
    }

    private FusionOptions checkedOptions() {
        require(
                Stream.of(arguments.isEmpty() ? null : arguments, gradients, bank, estimated)
                                .filter(Objects::nonNull)
                                .count()
                        == 1,
                "cli.one_input");
        require(!saved.needsRun() || !arguments.isEmpty(), "cli.save_needs_run");
        require(saved.name == null || saved.oldRun != null, "cli.plan_needs_check");
        require(saved.oldRun == null || !BANK.equals(target), "cli.check_not_bank");
        require(
                (estimated == null) == (bytes == null) && requireNonNullElse(bytes, 0L) >= 0 && roots > 0,
                "cli.cost_and_bytes");
        require(
                target == null || target.equals(BANK) || framework().isPresent(),
                "cli.bad_target",
                Arrays.stream(Framework.values()).map(Framework::label).toList(),
                target);
        require(
                !BANK.equals(target)
                        || output.file() != null
                        || requireNonNullElse(soc, "").matches("[\\w-]+"),
                "cli.bank_needs_soc");
        require(
                hash == null || (hash.matches("0|[1-9]\\d{0,19}") && new BigInteger(hash).bitLength() <= Long.SIZE),
                "cli.bad_hash");
        try {
            return plan.fusionOptions();
        } catch (IllegalArgumentException impossible) {
            throw wrongUsage(Message.reason(impossible));
        }
    }

    private void require(boolean condition, String key, @Nullable Object... arguments) {
        if (!condition) {
            throw wrongUsage(key, arguments);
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
