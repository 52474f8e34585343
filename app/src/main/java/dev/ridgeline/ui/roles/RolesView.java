package dev.ridgeline.ui.roles;

import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.run.RoleTotal;
import dev.ridgeline.export.tables.RoleTables;
import dev.ridgeline.result.Report;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.kernels.KernelsViewModel.Filter;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.theme.Palette;
import dev.ridgeline.ui.widgets.ResultTableView;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The ranks' roles over time, their totals, and every span. */
public final class RolesView extends StackPane {
    private final RunSession session;
    private final WindowServices services;
    private final Consumer<Filter> showKernels;
    private final Consumer<Path> useRoleMap;

    public RolesView(
            RunSession session, WindowServices services, Consumer<Filter> showKernels, Consumer<Path> useRoleMap) {
        this.session = session;
        this.services = services;
        this.showKernels = showKernels;
        this.useRoleMap = useRoleMap;
        setId("roles");
        ObjectProperty<Optional<Report<StepRow<RoleSpan>>>> spans = new SimpleObjectProperty<>(Optional.empty());
        session.background.run(() -> session.analysis().roles(true), found -> spans.set(Optional.of(found)));
        getChildren().add(Widgets.onceKnown(spans, this::pageOf));
    }

    static boolean is(StepRow<RoleSpan> row, SelectedItem focus) {
        return row.capture().equals(focus.capture())
                && row.figures().span().equals(focus.position().span());
    }

    private Node pageOf(Report<StepRow<RoleSpan>> spans) {
        if (spans.rows().isEmpty()) {
            return Widgets.placeholder(Feather.LAYERS, "roles.empty");
        }
        List<StepRow<RoleSpan>> roles =
                spans.rows().stream().filter(row -> row.figures().recognised()).toList();
        Button map = Widgets.button(
                Feather.FILE_TEXT,
                "roles.map",
                () -> services.files().filesToOpen().stream().findFirst().ifPresent(useRoleMap));
        map.getStyleClass().add("compact");
        map.setTooltip(new Tooltip(WindowText.get("roles.mapHint")));
        return Widgets.page(
                Widgets.card(
                        "roles.chart",
                        new VBox(6, new RolesChart(session, roles.isEmpty() ? spans.rows() : roles), legendOf(roles)),
                        Widgets.swatch(Palette.COMPUTE, "legend.compute"),
                        Widgets.swatch(Palette.EXPOSED, "legend.exposedCommunication"),
                        Widgets.swatch(Palette.IDLE, "legend.idle"),
                        map),
                totals(spans),
                list(spans));
    }

    private static Node legendOf(List<StepRow<RoleSpan>> roles) {
        return new FlowPane(
                14,
                2,
                roles.stream()
                        .map(row -> row.figures().role())
                        .distinct()
                        .map(role -> Widgets.namedSwatch(Palette.ofRole(role), role))
                        .toArray(Node[]::new));
    }

    private Node totals(Report<StepRow<RoleSpan>> spans) {
        ResultTableView<RoleTotal> table = new ResultTableView<>(services, "role-totals");
        table.fitHeight(1, 10);
        table.show(RoleTables.totals(spans));
        table.setOnActivated(total -> session.select(total.slowest(), RunSession.Move.ZOOM));
        return Widgets.card(
                "roles.totals",
                table,
                kernelsButton(table, total -> Filter.ALL.ofRole(total.role(), "", "")),
                table.tools());
    }

    private Node list(Report<StepRow<RoleSpan>> spans) {
        ResultTableView<StepRow<RoleSpan>> table = new ResultTableView<>(services, "role-spans");
        table.fitHeight(1, 14);
        table.show(RoleTables.spans(spans));
        table.setOnChosen(row -> session.select(row, null));
        table.setOnActivated(row -> session.select(row, RunSession.Move.ZOOM));
        session.focus().subscribe(now -> now.ifPresent(focus -> table.mark(row -> is(row, focus))));
        return Widgets.card(
                "roles.spans",
                table,
                kernelsButton(
                        table,
                        row -> Filter.ALL.ofRole(
                                row.figures().role(),
                                session.rankOf(row.capture()).key(),
                                requireNonNullElse(row.step(), ""))),
                table.tools());
    }

    private <T> Button kernelsButton(ResultTableView<T> table, Function<T, Filter> filterOf) {
        Button button = Widgets.button(
                Feather.CPU,
                "roles.kernels",
                () -> showKernels.accept(
                        filterOf.apply(table.getSelectionModel().getSelectedItem())));
        button.setId(table.getId() + "-kernels");
        button.getStyleClass().add("compact");
        button.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        return button;
    }
}
