package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.bridge.NodeKernelMatcher;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.Watchpoint;
import dev.ridgeline.capture.debug.graph.GraphNode;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.ShellQuoting;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableFormat;
import dev.ridgeline.text.Message;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Carries out one typed command on a live job. */
final class DebugPrompt {

    private static final int SHOWN_VALUES = 64;

    private final DebugSession session;
    private final Console console;
    private final NodeKernelMatcher links;
    private final Executor inTurn;

    /** @param inTurn prints an answer that comes later */
    DebugPrompt(DebugSession session, Console console, NodeKernelMatcher links, Executor inTurn) {
        this.session = session;
        this.console = console;
        this.links = links;
        this.inTurn = inTurn;
    }

    /** @throws CaptureException if it is no command, or comes at the wrong time */
    void execute(String line) {
        List<String> words = wordsOf(line);
        List<String> rest = words.subList(1, words.size());
        switch (words.get(0)) {
            case "step", "run" -> session.run(rest.isEmpty() && words.get(0).equals("step") ? 1 : numberIn(words));
            case "continue" -> session.run(DebugSession.WITHOUT_LIMIT);
            case "pause" -> session.pause();
            case "next" -> session.runTo(String.join(" ", rest));
            case "watch" -> watch(rest);
            case "unwatch" -> session.unwatch(numberIn(words));
            case "recheck" -> session.recheck();
            case "nodes" -> listNodes(String.join(" ", rest));
            case "view" -> view(rest);
            case "terminate" -> session.terminate();
            case "help", "?" ->
                console.inWords(Message.of("help.ridgeline.debug.usage.footer"))
                        .lines()
                        .map(Message::verbatim)
                        .forEach(console::tell);
            default -> throw new CaptureException("cli.unknown_command", words.get(0));
        }
    }

    void add(Watchpoint watch) {
        console.tell("cli.watchpoint", session.watch(watch), watch.text());
    }

    private void watch(List<String> words) {
        if (words.isEmpty()) {
            print(LiveTables.watchpoints(session.status().watchpoints()));
        } else {
            add(Watchpoint.parse(words));
        }
    }

    private void listNodes(String text) {
        print(LiveTables.nodes(
                session.status().graphs().nodes().stream()
                        .filter(node -> node.mentions(text))
                        .toList(),
                links));
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void view(List<String> words) {
        Matcher asked = Pattern.compile("(\\S+?)(?::(\\d{1,4}))?( prev)?").matcher(String.join(" ", words));
        if (!asked.matches()) {
            throw new CaptureException("cli.view_usage");
        }
        GraphNode node = session.status().graphs().only(asked.group(1));
        int slot = Integer.parseInt(requireNonNullElse(asked.group(2), "0"));
        session.view(node, slot, asked.group(3) != null)
                .thenAcceptAsync(tensor -> show(node.name() + ":" + slot, tensor), inTurn);
    }

    private void show(String name, Tensor tensor) {
        ResultTable<Tensor.Figures> figures = LiveTables.figures(tensor);
        print((tensor.remark().isEmpty() ? figures : figures.headedBy(tensor.remark()))
                .headedBy(Message.verbatim(name + " " + tensor.type())));
        if (!tensor.values().isEmpty()) {
            console.out()
                    .println(tensor.values().stream()
                            .limit(SHOWN_VALUES)
                            .map(String::valueOf)
                            .collect(Collectors.joining(
                                    " ",
                                    console.inWords(Message.of("cli.values")),
                                    tensor.values().size() > SHOWN_VALUES ? " …" : "")));
        }
    }

    private void print(ResultTable<?> table) {
        console.out().print(TableFormat.TABLE.text(table, console.language()));
    }

    private static List<String> wordsOf(String line) {
        try {
            List<String> words = ShellQuoting.split(line);
            return words.isEmpty() ? List.of(line) : words;
        } catch (IllegalArgumentException open) {
            throw new CaptureException("cli.line_fault", open);
        }
    }

    private static int numberIn(List<String> words) {
        if (words.size() != 2 || !words.get(1).matches("[1-9]\\d{0,8}")) {
            throw new CaptureException("cli.number_usage", words.get(0), words.get(0));
        }
        return Integer.parseInt(words.get(1));
    }
}
