package dev.ridgeline.ui.search;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.export.ResultTable;
import dev.ridgeline.export.TableColumn;
import dev.ridgeline.timeline.NameQuery;
import dev.ridgeline.ui.run.Focus;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.support.Channel;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Sequence;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** What is searched for, what was found, and which match is the current one. */
public final class SearchViewModel {
    static final int LISTED = 1_000;

    private static final List<TableColumn<Results.Row>> COLUMNS = List.of(
            TableColumn.text("name", "Name", Results.Row::name),
            TableColumn.text("rank", "Rank", Results.Row::rank),
            TableColumn.text("lane", "Lane", Results.Row::lane),
            TableColumn.time("start_ns", "Start", row -> row.hit().startNs()),
            TableColumn.time("duration_ns", "Duration", Results.Row::durationNs));

    private record Found(Results results, List<Results.Row> rows) {}

    private record Visited(Results.Hit hit, long place) {}

    private final RunSession session;
    private final Channel searching;
    private final Sequence stepping;
    private final StringProperty text = new SimpleStringProperty("");
    private final BooleanProperty isExpression = new SimpleBooleanProperty();
    private final StringProperty status = new SimpleStringProperty("");
    private final StringProperty fault = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Map<String, BitSet>>> matches = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<ResultTable<Results.Row>> table =
            new SimpleObjectProperty<>(ResultTable.of(COLUMNS, List.of()));

    /** Only the stepping sequence reads and sets what it holds, so that quick presses each go one further. */
    private AtomicReference<Results.@Nullable Hit> current = new AtomicReference<>();

    private @Nullable Results results;
    private @Nullable Runnable onceFound;

    public SearchViewModel(RunSession session) {
        this.session = session;
        this.searching = session.channel();
        this.stepping = session.background().sequence();
        Stream.of(text, isExpression).forEach(input -> input.addListener((observed, before, now) -> search()));
    }

    public StringProperty text() {
        return text;
    }

    public BooleanProperty isExpression() {
        return isExpression;
    }

    /** How many matches there are, and which one is current. */
    public ObservableValue<String> status() {
        return status;
    }

    /** What is wrong with the expression; empty if nothing is. */
    public ObservableValue<String> fault() {
        return fault;
    }

    /** By capture; empty while nothing is searched for. */
    public ObservableValue<Optional<Map<String, BitSet>>> matches() {
        return matches;
    }

    ObservableValue<ResultTable<Results.Row>> table() {
        return table;
    }

    ObservableValue<Optional<Focus>> focus() {
        return session.focus();
    }

    long count() {
        return results == null ? 0 : results.count();
    }

    /** @param fromNs where the first step after a new search starts */
    public void step(int direction, long fromNs) {
        if (results == null) {
            onceFound = () -> step(direction, fromNs);
        } else {
            visit(
                    (found, from) -> found.beside(requireNonNullElse(from, Results.Hit.before(fromNs)), direction),
                    RunSession.Move.SCROLL);
        }
    }

    void choose(Results.Row row, RunSession.Move move) {
        visit((found, from) -> Optional.of(row.hit()), move);
    }

    private void visit(BiFunction<Results, Results.@Nullable Hit, Optional<Results.Hit>> next, RunSession.Move move) {
        Results found = results;
        AtomicReference<Results.@Nullable Hit> cursor = current;
        if (found != null) {
            stepping.run(
                    () -> next.apply(found, cursor.get()).map(hit -> {
                        cursor.set(hit);
                        return new Visited(hit, found.placeOf(hit));
                    }),
                    visited -> visited.filter(still -> found.equals(results)).ifPresent(now -> {
                        status.set(Messages.get("search.place", now.place, found.count()));
                        session.select(now.hit.slice(), move);
                    }));
        }
    }

    private void search() {
        results = null;
        onceFound = null;
        current = new AtomicReference<>();
        fault.set("");
        try {
            if (!text.get().isEmpty()) {
                NameQuery query =
                        isExpression.get() ? NameQuery.matching(text.get()) : NameQuery.containing(text.get());
                status.set("…");
                searching.ask(
                        progress -> {
                            Results found = new Results(session, query, progress);
                            return new Found(found, found.first(LISTED));
                        },
                        this::show);
                return;
            }
        } catch (PatternSyntaxException malformed) {
            fault.set(Messages.get("search.malformed", malformed.getDescription()));
        }
        searching.cancel();
        status.set("");
        matches.set(Optional.empty());
        table.set(ResultTable.of(COLUMNS, List.of()));
    }

    private void show(Found found) {
        results = found.results;
        status.set(Messages.get("search.count", found.results.count()));
        matches.set(Optional.of(found.results.byCapture()));
        table.set(ResultTable.of(COLUMNS, found.rows));
        Optional.ofNullable(onceFound).ifPresent(Runnable::run);
    }
}
