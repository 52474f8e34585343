package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.ridgeline.bridge.DeviceAndCaptureTables;
import dev.ridgeline.discover.SourceFormat;
import dev.ridgeline.testing.Commands;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** What programs depend on may only grow. With {@code -Dridgeline.record=true}, what is new is added to the listing. */
class ContractTest {
    private static final Path LISTING = Commands.HOME.resolve("app/src/test/resources/contract.txt");
    private static final Map<String, String> INPUTS = Map.of(
            "DDP",
            "captures/synthetic-ddp",
            "VERL",
            "captures/synthetic-verl",
            "PARALLEL",
            "captures/synthetic-parallel",
            "GRAPH",
            "captures/synthetic-graph",
            "MODULES",
            "rerun/cpu-checkpoint-before",
            "OPS",
            "op-results/synthetic-results.csv");
    private static final String QUESTIONS = """
        import DDP; steps DDP; backward DDP; backward DDP --by bucket; backward DDP --by gradient; backward GRAPH --by gradient
        fusion DDP --target ddp --save plan; fusion DDP --saved; fusion DDP --check DDP; fusion DDP GRAPH; fusion --cost allreduce --bytes 1000
        roles VERL; roles VERL --by role; roles VERL --by batch; ranks VERL; ranks VERL --by step; ranks VERL --by collective; ranks VERL --by link
        groups PARALLEL; groups PARALLEL --by operation; groups PARALLEL --by size; groups PARALLEL --by collective; groups PARALLEL --by rank
        groups PARALLEL --by stage; idle VERL; idle VERL --by cause; idle VERL --by name; steps VERL --by phase
        path DDP; path DDP --by slice; path DDP --by slack; whatif DDP; whatif DDP --no-host --save; whatif DDP --saved; whatif DDP --check DDP
        memory DDP; memory DDP --by op; memory DDP --by block; memory DDP --by step
        kernels DDP --by op; kernels MODULES --by module; kernels MODULES --by line
        memory MODULES --by module; memory MODULES --by recompute
        query --tables
        findings PARALLEL
        kernels DDP; findings VERL; compare DDP DDP; ops OPS; ops OPS --baseline OPS --profile DDP; ops OPS --by case; ops OPS --by operator
        list; remove synthetic-graph""";

    @Test
    void nothingThatWasOfferedDisappears(@TempDir Path folder) throws IOException {
        Set<String> offered = new TreeSet<>();
        listCommands(CommandParsers.ofAll(new RootCommand(Console.system(), null)), offered);
        listFields(new Commands(folder), offered);
        listApi(offered);
        Arrays.stream(ExitStatus.class.getDeclaredFields())
                .forEach(status -> offered.add("exit " + valueOf(status) + " " + status.getName()));
        Arrays.stream(SourceFormat.values()).forEach(format -> offered.add("format " + format.label()));
        Arrays.stream(WarningCode.values()).forEach(code -> offered.add("warning " + code.label()));

        List<String> listed = Files.readAllLines(LISTING);
        assertThat(listed)
                .filteredOn(entry -> !offered.contains(entry))
                .as("entries that have disappeared")
                .isEmpty();
        if (Boolean.getBoolean("ridgeline.record")) {
            Files.write(LISTING, offered);
        } else {
            assertThat(offered)
                    .filteredOn(entry -> !listed.contains(entry))
                    .as("new entries; record them with -Dridgeline.record=true")
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "zh"})
    void everyTableHasItsWords(String language, @TempDir Path folder) {
        Commands commands = new Commands(folder);
        for (String question : (QUESTIONS
                        + "; ops OPS --by status; ops OPS --by chip; ops OPS --by mode; ops OPS --by cause; ops OPS --by word")
                .split("; |\n")) {
            Commands.Result result = commands.run(argumentsOf(question + " --language " + language));
            assertThat(result.status()).as(question + ": " + result.err()).isZero();
        }
    }

    private static Object[] argumentsOf(String question) {
        return Arrays.stream(question.split(" "))
                .map(word -> INPUTS.containsKey(word)
                        ? Commands.HOME.resolve("samples").resolve(INPUTS.get(word))
                        : word)
                .toArray();
    }

    private static void listCommands(CommandLine command, Set<String> offered) {
        String name = command.getCommandSpec().qualifiedName();
        offered.add("command " + name);
        for (CommandLine.Model.OptionSpec option : command.getCommandSpec().options().stream()
                .filter(each -> !each.inherited() || each.longestName().equals("--language"))
                .toList()) {
            Arrays.stream(option.names())
                    .forEach(flag -> offered.add(
                            "flag %s %s%s".formatted(name, flag, option.arity().max() > 0 ? " VALUE" : "")));
            requireNonNullElse(option.completionCandidates(), List.<String>of())
                    .forEach(value -> offered.add(
                            "flag %s %s %s".formatted(name, option.longestName(), value.toLowerCase(Locale.ROOT))));
        }
        command.getSubcommands().values().forEach(subcommand -> listCommands(subcommand, offered));
    }

    private static void listFields(Commands commands, Set<String> offered) {
        for (String question : QUESTIONS.split("; |\n")) {
            Commands.Result result = commands.json(argumentsOf(question));
            assertThat(result.status()).as(question + ": " + result.err()).isZero();
            listPaths("field " + question + ": ", result.json(), offered);
        }
        commands.json("query", "--tables")
                .rows()
                .forEach(row -> offered.add("sql %s.%s %s"
                        .formatted(
                                row.get("table").asText(),
                                row.get("column").asText(),
                                row.get("type").asText())));
        DeviceAndCaptureTables.devices(List.of())
                .columns()
                .forEach(column -> offered.add("field devices: .rows[]." + column.key()));
    }

    private static void listPaths(String path, JsonNode value, Set<String> offered) {
        if (value.isArray()) {
            value.forEach(element -> listPaths(path + "[]", element, offered));
        } else if (value.isObject()) {
            value.properties().stream()
                    .filter(member -> !member.getKey().equals("warnings"))
                    .forEach(member -> {
                        offered.add(path + "." + member.getKey());
                        listPaths(path + "." + member.getKey(), member.getValue(), offered);
                    });
        }
    }

    private static void listApi(Set<String> offered) {
        Set<String> packages = Set.of("dev.ridgeline", "dev.ridgeline.result", "dev.ridgeline.capture");
        new ClassFileImporter()
                        .withImportOption(location -> location.matches(Pattern.compile(
                                "(?!.*(?:test-classes|-tests\\.jar)).*/dev/ridgeline/(?:result/|capture/)?[^/]*")))
                        .importPackages("dev.ridgeline")
                        .stream()
                        .map(type -> type.reflect())
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .forEach(type -> {
                            Stream.concat(
                                            Stream.of(type.toGenericString()),
                                            Stream.<Member[]>of(
                                                            type.getDeclaredConstructors(),
                                                            type.getDeclaredMethods(),
                                                            type.getDeclaredFields())
                                                    .flatMap(Arrays::stream)
                                                    .filter(member -> Modifier.isPublic(member.getModifiers())
                                                            && !member.isSynthetic())
                                                    .map(member -> member instanceof Executable code
                                                            ? code.toGenericString()
                                                            : ((Field) member).toGenericString()))
                                    .forEach(signature -> {
                                        assertThat(Pattern.compile("(dev\\.ridgeline[a-z.]*)\\.[A-Z]")
                                                        .matcher(signature)
                                                        .results()
                                                        .map(found -> found.group(1)))
                                                .as(signature)
                                                .isSubsetOf(packages);
                                        offered.add("api " + signature.replaceAll("public |java\\.(lang|util)\\.", ""));
                                    });
                        });
    }

    private static Object valueOf(Field constant) {
        try {
            return constant.get(null);
        } catch (IllegalAccessException hidden) {
            throw new AssertionError(hidden);
        }
    }
}
