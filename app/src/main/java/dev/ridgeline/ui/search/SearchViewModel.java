package dev.ridgeline.ui.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.export.table.TableColumn;
import dev.ridgeline.io.Progress;
import dev.ridgeline.timeline.NameQuery;
import dev.ridgeline.timeline.SearchMatches;
import dev.ridgeline.ui.async.LatestQueryRunner;
import dev.ridgeline.ui.async.SerialExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedItem;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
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

    private static final List<TableColumn<SearchResults.Row>> COLUMNS = List.of(
            TableColumn.text("name", "name", SearchResults.Row::name),
            TableColumn.text("rank", "rank", SearchResults.Row::rank),
            TableColumn.text("lane", "lane", SearchResults.Row::lane),
            TableColumn.time("start_ns", "start", row -> row.hit().startNs()),
            TableColumn.time("duration_ns", "duration", SearchResults.Row::durationNs));

    private record Found(SearchResults results, List<SearchResults.Row> rows) {}

    private record Visited(SearchResults.Match hit, long place) {}

    private final RunSession session;
    private final LatestQueryRunner searching;
    private final SerialExecutor stepping;
    public final StringProperty text = new SimpleStringProperty("");
    public final BooleanProperty isExpression = new SimpleBooleanProperty();
    private final StringProperty status = new SimpleStringProperty("");
    private final StringProperty fault = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Map<String, BitSet>>> matches = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<ResultTable<SearchResults.Row>> table =
            new SimpleObjectProperty<>(ResultTable.of(COLUMNS, List.of()));

    /** Only the stepping sequence reads and sets what it holds, so that quick presses each go one further. */
    private AtomicReference<SearchResults.@Nullable Match> current = new AtomicReference<>();

    private @Nullable SearchResults results;
    private @Nullable Runnable onceFound;

    /** Slices that a table has picked, while the field shows their title. */
    private @Nullable Map<String, BitSet> picked;

    public SearchViewModel(RunSession session) {
        this.session = session;
        this.searching = session.latestQueryRunner();
        this.stepping = session.background.serialExecutor();
        Stream.of(text, isExpression)
                .forEach(input -> input.subscribe((before, now) -> {
                    picked = null;
                    search();
                }));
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

    ObservableValue<ResultTable<SearchResults.Row>> table() {
        return table;
    }

    ObservableValue<Optional<SelectedItem>> focus() {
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
                    (found, from) ->
                            found.beside(requireNonNullElse(from, SearchResults.Match.before(fromNs)), direction),
                    RunSession.Move.SCROLL);
        }
    }

    /** Shows these slices, by capture, as if a search for the title had found them, and goes to the first. */
    public void showPicked(String title, Map<String, BitSet> slices) {
        text.set(title);
        picked = slices;
        search();
        step(1, -Long.MAX_VALUE / 2);
    }

    void choose(SearchResults.Row row, RunSession.Move move) {
        visit((found, from) -> Optional.of(row.hit()), move);
    }

    private void visit(
            BiFunction<SearchResults, SearchResults.@Nullable Match, Optional<SearchResults.Match>> next,
            RunSession.Move move) {
        SearchResults found = results;
        AtomicReference<SearchResults.@Nullable Match> cursor = current;
        if (found != null) {
            stepping.run(
                    () -> next.apply(found, cursor.get()).map(hit -> {
                        cursor.set(hit);
                        return new Visited(hit, found.placeOf(hit));
                    }),
                    visited -> visited.filter(still -> found.equals(results)).ifPresent(now -> {
                        status.set(WindowText.get("search.place", now.place, found.count()));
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
                Function<Progress, SearchResults> find = finder();
                status.set("…");
                searching.submit(
                        progress -> {
                            SearchResults found = find.apply(progress);
                            return new Found(found, found.first(LISTED));
                        },
                        this::show);
                return;
            }
        } catch (PatternSyntaxException malformed) {
            fault.set(WindowText.get("search.malformed", malformed.getDescription()));
        }
        searching.cancel();
        status.set("");
        matches.set(Optional.empty());
        table.set(ResultTable.of(COLUMNS, List.of()));
    }

    private Function<Progress, SearchResults> finder() {
        Map<String, BitSet> slices = picked;
        if (slices != null) {
            return progress -> new SearchResults(
                    session,
                    slices.keySet().stream().map(session::member).toList(),
                    capture -> SearchMatches.of(capture.timeline(), requireNonNull(slices.get(capture.member.id()))));
        }
        NameQuery query = isExpression.get() ? NameQuery.matching(text.get()) : NameQuery.containing(text.get());
        return progress -> new SearchResults(
                session, session.run.members(), capture -> SearchMatches.find(capture.timeline(), query, progress));
    }

    private void show(Found found) {
        results = found.results;
        status.set(WindowText.get("search.count", found.results.count()));
        matches.set(Optional.of(found.results.byCapture()));
        table.set(ResultTable.of(COLUMNS, found.rows));
        Optional.ofNullable(onceFound).ifPresent(Runnable::run);
    }
}
