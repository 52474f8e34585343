package dev.ridgeline.ui.query;

import atlantafx.base.theme.Styles;
import dev.ridgeline.query.QueryExample;
import dev.ridgeline.query.QueryResult;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The editor beside the tables, and the result below them. */
public final class QueryView extends SplitPane {
    private final QueryViewModel model;
    private final WindowServices services;
    private final ResultTableView<QueryResult.Row> table;
    private final Node tableTools;

    public QueryView(RunSession session, List<StoredRun> runs, WindowServices services) {
        this.services = services;
        model = new QueryViewModel(session);
        table = new ResultTableView<>(services, "query-result");
        table.setPlaceholder(Widgets.label(WindowText.of(Message.of("table.no_rows"))));
        table.setOnActivated(row -> {
            if (model.state.get() instanceof QueryViewModel.Page page) {
                model.reveal(page, row);
            }
        });
        table.setRowsToSave(model::withAllRows);
        tableTools = table.tools();
        setId("query");
        setOrientation(Orientation.VERTICAL);
        SqlEditor editor = new SqlEditor(model);
        Region names = Widgets.onceKnown(model.tables, tables -> new TableTree(tables, editor::insert));
        names.setPrefWidth(230);
        BorderPane top = new BorderPane(editor, toolbar(runs), names, null, null);
        BorderPane.setMargin(editor, new Insets(8, 8, 0, 0));
        top.setPadding(new Insets(10, 16, 6, 16));
        StackPane bottom = new StackPane();
        bottom.setPadding(new Insets(6, 16, 10, 16));
        model.state.subscribe(state -> bottom.getChildren().setAll(nodeOf(state)));
        getItems().addAll(top, bottom);
        setDividerPositions(0.4);
    }

    private Node toolbar(List<StoredRun> runs) {
        Button run = Widgets.button(Feather.PLAY, "query.run", model::run);
        run.getStyleClass().add(Styles.ACCENT);
        Button cancel = Widgets.button(Feather.SQUARE, "query.cancel", model::cancel);
        cancel.disableProperty().bind(model.state.map(state -> !(state instanceof QueryViewModel.Running)));
        MenuButton examples = new MenuButton(
                WindowText.get("query.examples"),
                null,
                Arrays.stream(QueryExample.values())
                        .map(example -> Widgets.namedItem(WindowText.of(example.question()), () -> use(example.sql())))
                        .toArray(MenuItem[]::new));
        examples.setId("query-examples");
        ComboBox<Optional<StoredRun>> other = Widgets.choice(
                "query-other",
                List.of(Optional.empty()),
                chosen -> chosen.map(known -> WindowText.get("query.with", known.name()))
                        .orElse(WindowText.get("query.alone")));
        other.setOnShowing(event -> Widgets.offer(
                other,
                Stream.concat(
                                Stream.of(Optional.<StoredRun>empty()),
                                runs.stream()
                                        .filter(each -> !each.name().equals(model.session.run.name()))
                                        .map(Optional::of))
                        .toList()));
        other.valueProperty()
                .subscribe((before, now) -> Optional.ofNullable(now).ifPresent(model.other::set));
        MenuButton saved = savedMenu();
        Stream.of(run, cancel, examples, saved)
                .forEach(control -> control.getStyleClass().add("compact"));
        return Widgets.row(8, run, cancel, examples, saved, other);
    }

    private MenuButton savedMenu() {
        MenuButton menu = new MenuButton(WindowText.get("query.saved"));
        menu.setId("query-saved");
        model.saved.subscribe(all -> {
            Menu forget = new Menu(WindowText.get("query.forget"));
            forget.setDisable(all.isEmpty());
            menu.getItems()
                    .setAll(
                            Widgets.item(
                                    "query.save",
                                    () -> services.dialogs().askName(WindowText.get("query.save"), "", model::save)),
                            forget,
                            new SeparatorMenuItem());
            all.forEach((name, sql) -> {
                menu.getItems().add(Widgets.namedItem(name, () -> use(sql)));
                forget.getItems().add(Widgets.namedItem(name, () -> model.forget(name)));
            });
        });
        return menu;
    }

    private void use(String sql) {
        model.sql.set(sql);
        model.run();
    }

    private Node nodeOf(QueryViewModel.State state) {
        if (state instanceof QueryViewModel.Page page) {
            return pageOf(page);
        } else if (state instanceof QueryViewModel.Failed failed) {
            TextArea reason = Widgets.code("query-error", 4);
            reason.setText(failed.reason());
            reason.setWrapText(false);
            return reason;
        }
        return state instanceof QueryViewModel.Idle idle
                ? Widgets.placeholderWithText(Feather.TERMINAL, idle.status())
                : Widgets.placeholder(Feather.LOADER, "status.working");
    }

    private Node pageOf(QueryViewModel.Page page) {
        table.show(page.table());
        Button previous = Widgets.iconButton(Feather.CHEVRON_LEFT, "query.previous", () -> model.turn(-1));
        previous.setDisable(page.number() == 0);
        Button next = Widgets.iconButton(Feather.CHEVRON_RIGHT, "query.next", () -> model.turn(1));
        next.setDisable(page.isLast());
        int before = page.number() * QueryViewModel.PAGE_ROWS;
        int rows = page.table().rows().size();
        Label place = Widgets.label(
                rows == 0
                        ? ""
                        : WindowText.get(page.isLast() ? "query.lastRows" : "query.rows", before + 1, before + rows));
        Button lane = Widgets.button(
                Feather.ALIGN_LEFT,
                "query.lane",
                () -> services.dialogs()
                        .askName(
                                WindowText.get("query.lane"),
                                WindowText.get("runviewkind.query"),
                                title -> model.makeLane(
                                        title,
                                        count -> services.status().accept(WindowText.get("query.laneMade", count)))));
        lane.getStyleClass().add("compact");
        lane.setDisable(rows == 0 || !new RowPlaces(model.session, page.table().columns()).hasTimes());
        VBox.setVgrow(table, Priority.ALWAYS);
        VBox parts = new VBox(6, Widgets.row(6, previous, place, next, Widgets.spacer(), lane, tableTools), table);
        page.table().warnings().stream()
                .limit(2)
                .forEach(warning -> parts.getChildren()
                        .add(Widgets.paragraph(WindowText.of(warning), Styles.TEXT_MUTED, Styles.TEXT_SMALL)));
        return parts;
    }
}
