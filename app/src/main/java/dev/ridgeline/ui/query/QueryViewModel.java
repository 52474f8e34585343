package dev.ridgeline.ui.query;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.export.table.ResultTable;
import dev.ridgeline.io.Progress;
import dev.ridgeline.model.Note;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.query.QueryExample;
import dev.ridgeline.query.QueryResult;
import dev.ridgeline.query.QuerySession;
import dev.ridgeline.query.WrongQueryException;
import dev.ridgeline.query.tables.SqlTable;
import dev.ridgeline.query.tables.TableCatalog;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.JsonFiles;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.UserData;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import dev.ridgeline.ui.async.CancellableTask;
import dev.ridgeline.ui.async.SerialExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.run.ResultLane;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TimelinePosition;
import dev.ridgeline.ui.run.TrackKeys;
import it.unimi.dsi.fastutil.ints.IntConsumer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The query, and the pages of its result that have been fetched. DuckDB is loaded when the first query runs. */
public final class QueryViewModel {
    static final int PAGE_ROWS = 1000;
    private static final int MOST_LANE_ROWS = 100_000;

    /** What the view shows. */
    sealed interface State {}

    record Idle(String status) implements State {}

    /** As the catalog keeps it. */
    record SavedQuery(String sql) {}

    record Running() implements State {}

    record Failed(String reason) implements State {}

    /** @param number from 0 */
    record Page(ResultTable<QueryResult.Row> table, int number, boolean isLast) implements State {}

    final RunSession session;
    final StringProperty sql = new SimpleStringProperty(QueryExample.LONGEST_KERNELS.sql());
    final ObjectProperty<State> state = new SimpleObjectProperty<>(new Idle(WindowText.get("query.hint")));

    /** Another run, whose rows the tables then have too. */
    final ObjectProperty<Optional<StoredRun>> other = new SimpleObjectProperty<>(Optional.empty());

    final ObjectProperty<Optional<List<SqlTable<?>>>> tables = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Map<String, String>> saved = new SimpleObjectProperty<>(Map.of());

    private final SerialExecutor worker;
    private final List<Page> pages = new ArrayList<>();

    /** Only the worker sets these. */
    private volatile @Nullable QuerySession database;

    private @Nullable QueryResult result;

    private CancellableTask current = new CancellableTask("");

    public QueryViewModel(RunSession session) {
        this.session = session;
        worker = session.background.serialExecutor();
        session.background.run(
                () -> {
                    TableCatalog catalog = new TableCatalog(List.of(session.analysis()), null);
                    return catalog.names().stream()
                            .<SqlTable<?>>map(catalog::table)
                            .toList();
                },
                all -> tables.set(Optional.of(all)));
        other.subscribe((before, now) -> closeDatabase());
        session.onClose(this::closeDatabase);
        changeSaved(store -> {});
    }

    void run() {
        String text = sql.get();
        Optional<StoredRun> joined = other.get();
        cancel();
        pages.clear();
        if (text.isBlank()) {
            state.set(new Idle(WindowText.get("query.hint")));
            return;
        }
        ask(
                task -> {
                    QuerySession open = database != null
                            ? database
                            : new QuerySession(
                                    () -> Stream.concat(
                                                    Stream.of(session.analysis()),
                                                    joined
                                                            .map(run -> RunAnalysis.of(run)
                                                                    .inferringSteps())
                                                            .stream())
                                            .toList(),
                                    null,
                                    QuerySession.USUAL_MEMORY_BYTES);
                    database = open;
                    task.advance(0);
                    result = open.run(text);
                    return fetch(0);
                },
                this::show);
    }

    void cancel() {
        current.cancel();
        if (state.get() instanceof Running) {
            Optional.ofNullable(database).ifPresent(QuerySession::cancel);
            state.set(new Idle(WindowText.get("query.cancelled")));
        }
    }

    void turn(int direction) {
        if (state.get() instanceof Page page) {
            int number = page.number + direction;
            if (number < pages.size()) {
                state.set(pages.get(number));
            } else {
                ask(task -> fetch(number), this::show);
            }
        }
    }

    void reveal(Page page, QueryResult.Row row) {
        session.background.run(
                () -> new RowPlaces(session, page.table.columns()).placeOf(row),
                place -> place.ifPresent(session::reveal));
    }

    /** Gives all the rows, up to a limit, and stays on the page. */
    void withAllRows(Consumer<ResultTable<QueryResult.Row>> use) {
        if (state.get() instanceof Page shown) {
            List<Page> all = new ArrayList<>(pages);
            ask(
                    task -> {
                        while (!all.get(all.size() - 1).isLast && all.size() < MOST_LANE_ROWS / PAGE_ROWS) {
                            all.add(fetch(all.size()));
                        }
                        return all;
                    },
                    fetched -> {
                        pages.addAll(fetched.subList(pages.size(), fetched.size()));
                        state.set(
                                fetched.get(fetched.size() - 1).isLast
                                        ? shown
                                        : new Page(
                                                shown.table.withWarningsFirst(List.of(Note.of(
                                                        WarningCode.ROWS_LEFT_OUT,
                                                        "ui.query.cut",
                                                        fetched.size() * PAGE_ROWS))),
                                                shown.number,
                                                shown.isLast));
                        use.accept(shown.table.withRows(fetched.stream()
                                .flatMap(page -> page.table.rows().stream())
                                .toList()));
                    });
        }
    }

    /** @param done hears how many rows have a place in it */
    void makeLane(String title, IntConsumer done) {
        withAllRows(table -> session.background.run(
                () -> {
                    RowPlaces places = new RowPlaces(session, table.columns());
                    return table.rows().stream()
                            .flatMap(row -> places.itemOf(row, title).stream())
                            .toList();
                },
                items -> {
                    session.resultLanes.set(Stream.concat(
                                    session.resultLanes.get().stream()
                                            .filter(lane -> !lane.title().equals(title)),
                                    Stream.of(new ResultLane(title, items)))
                            .toList());
                    items.stream()
                            .findFirst()
                            .ifPresent(first -> session.reveal(
                                    new TimelinePosition(
                                            TrackKeys.child(
                                                    session.rankOf(first.capture())
                                                            .key(),
                                                    TrackKeys.RESULT + title),
                                            0,
                                            items.stream()
                                                    .map(DerivedSpan::span)
                                                    .reduce(TimeSpan::spanning)
                                                    .orElseThrow()),
                                    RunSession.Move.ZOOM));
                    done.accept(items.size());
                }));
    }

    void save(String name) {
        String text = sql.get();
        changeSaved(store -> store.putProfile(UserData.Profile.QUERY, name, JsonFiles.toText(new SavedQuery(text))));
    }

    void forget(String name) {
        changeSaved(store -> store.removeProfile(UserData.Profile.QUERY, name));
    }

    private void changeSaved(Consumer<UserData> change) {
        session.background.run(
                () -> {
                    change.accept(session.userData);
                    Map<String, String> all = new LinkedHashMap<>(session.userData.profiles(UserData.Profile.QUERY));
                    all.replaceAll(
                            (name, json) -> JsonFiles.fromText(json, SavedQuery.class, Message.verbatim(name)).sql);
                    return all;
                },
                saved::set);
    }

    private Page fetch(int number) {
        QueryResult rows = requireNonNull(result);
        return new Page(rows.take(PAGE_ROWS), number, !rows.hasNext());
    }

    private void show(Page page) {
        pages.add(page);
        state.set(page);
    }

    /** An answer that comes after a cancel is dropped. */
    private <T> void ask(Function<Progress, T> work, Consumer<T> answer) {
        CancellableTask task = new CancellableTask("");
        current = task;
        state.set(new Running());
        worker.<Runnable>run(
                () -> {
                    try {
                        task.advance(0);
                        T found = work.apply(task);
                        return () -> answer.accept(found);
                    } catch (WrongQueryException wrong) {
                        return () -> state.set(new Failed(
                                wrong.lines().stream().map(WindowText::of).collect(Collectors.joining("\n"))));
                    } catch (RidgelineException | CancellationException failure) {
                        return () -> state.set(new Failed(WindowText.reason(failure)));
                    }
                },
                outcome -> {
                    if (!task.isCancelled()) {
                        outcome.run();
                    }
                });
    }

    private void closeDatabase() {
        cancel();
        state.set(new Idle(WindowText.get("query.hint")));
        worker.run(
                () -> {
                    Optional.ofNullable(database).ifPresent(QuerySession::close);
                    database = null;
                    return true;
                },
                closed -> {});
    }
}
