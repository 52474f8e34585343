package dev.ridgeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.bridge.KernelLinks;
import dev.ridgeline.bridge.LiveTables;
import dev.ridgeline.capture.debug.DebugSession;
import dev.ridgeline.capture.debug.Watch;
import dev.ridgeline.capture.debug.graph.Node;
import dev.ridgeline.capture.debug.graph.Tensor;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.capture.machine.Words;
import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.TableFormat;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Carries out one typed command on a live job. */
final class DebugPrompt {
    static final String HELP = """
              step                   run one step
              run N                  run N steps
              continue               run until a hit or a pause
              pause                  stop at the end of this step
              next [NODE]            run to the next node, or to that one (GPU only)
              watch CONDITION [NAME=NUMBER]... [NODE|SCOPE|TYPE]...
                                     add a watchpoint; with no words, list them
              unwatch ID             remove a watchpoint
              recheck                test the watchpoints on the present values
              nodes [TEXT]           list the graph's nodes
              view NODE[:SLOT] [prev]
                                     show a tensor, or a parameter's previous value
              terminate              end the job's training
              quit                   leave, which ends the job too""";

    private static final int SHOWN_VALUES = 64;

    private final DebugSession session;
    private final Console console;
    private final KernelLinks links;
    private final Executor inTurn;

    /** @param inTurn prints an answer that comes later */
    DebugPrompt(DebugSession session, Console console, KernelLinks links, Executor inTurn) {
        this.session = session;
        this.console = console;
        this.links = links;
        this.inTurn = inTurn;
    }

    /** @throws CaptureException if it is no command, or comes at the wrong time */
    void obey(String line) {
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
            case "help", "?" -> HELP.lines().forEach(console::tell);
            default ->
                throw new CaptureException("'%s' is no command. Type help for the list.".formatted(words.get(0)));
        }
    }

    void add(Watch watch) {
        console.tell("Watchpoint %d: %s".formatted(session.watch(watch), watch.text()));
    }

    private void watch(List<String> words) {
        if (words.isEmpty()) {
            print(LiveTables.watchpoints(session.status().watchpoints()));
        } else {
            add(Watch.parse(words));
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
            throw new CaptureException("view takes a node, as in: view Conv2D-op1:0");
        }
        Node node = session.status().graphs().only(asked.group(1));
        int slot = Integer.parseInt(requireNonNullElse(asked.group(2), "0"));
        session.view(node, slot, asked.group(3) != null)
                .thenAcceptAsync(tensor -> show(node.name() + ":" + slot, tensor), inTurn);
    }

    private void show(String name, Tensor tensor) {
        ResultTable<Tensor.Figures> figures = LiveTables.figures(tensor);
        print((tensor.remark().isEmpty() ? figures : figures.headedBy(tensor.remark()))
                .headedBy(name + " " + tensor.type()));
        if (!tensor.values().isEmpty()) {
            console.out()
                    .println(tensor.values().stream()
                            .limit(SHOWN_VALUES)
                            .map(String::valueOf)
                            .collect(Collectors.joining(
                                    " ", "Values: ", tensor.values().size() > SHOWN_VALUES ? " …" : "")));
        }
    }

    private void print(ResultTable<?> table) {
        console.out().print(TableFormat.TABLE.text(table));
    }

    private static List<String> wordsOf(String line) {
        try {
            List<String> words = Words.split(line);
            return words.isEmpty() ? List.of(line) : words;
        } catch (IllegalArgumentException open) {
            throw new CaptureException("That line " + open.getMessage() + ".", open);
        }
    }

    private static int numberIn(List<String> words) {
        if (words.size() != 2 || !words.get(1).matches("[1-9]\\d{0,8}")) {
            throw new CaptureException(
                    "%s takes one number above 0, as in: %s 2".formatted(words.get(0), words.get(0)));
        }
        return Integer.parseInt(words.get(1));
    }
}
