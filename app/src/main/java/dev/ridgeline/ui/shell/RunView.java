package dev.ridgeline.ui.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.ui.communication.CommunicationView;
import dev.ridgeline.ui.compare.CompareView;
import dev.ridgeline.ui.fusion.FusionView;
import dev.ridgeline.ui.gradients.GradientsView;
import dev.ridgeline.ui.idle.IdleView;
import dev.ridgeline.ui.kernels.KernelsView;
import dev.ridgeline.ui.kernels.KernelsViewModel;
import dev.ridgeline.ui.memory.MemoryView;
import dev.ridgeline.ui.overview.OverviewView;
import dev.ridgeline.ui.query.QueryView;
import dev.ridgeline.ui.ranks.RanksView;
import dev.ridgeline.ui.roles.RolesView;
import dev.ridgeline.ui.run.SelectedItem;
import dev.ridgeline.ui.whatif.WhatIfView;
import dev.ridgeline.ui.widgets.Screenshots;
import dev.ridgeline.ui.widgets.Widgets;
import dev.ridgeline.ui.widgets.WindowServices;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The open run: its views and their tabs. */
final class RunView extends BorderPane {
    private static final double LINE = 40;

    final HandOver handOver;
    private final ShellViewModel shell;
    private final RunViewModels open;
    private final WindowServices services;
    private final TimelinePage timeline;
    private final ViewTabs tabs;
    private final StackPane pages = new StackPane();
    private final Map<RunViewKind, Node> made = new EnumMap<>(RunViewKind.class);

    /** @param find opens the search for commands */
    RunView(ShellViewModel shell, RunViewModels open, WindowServices services, Runnable find) {
        this.shell = shell;
        this.open = open;
        this.services = services;
        handOver = new HandOver(open, services);
        timeline = new TimelinePage(
                open,
                shell.preferences,
                services,
                List.of(
                        whatIfButton(),
                        Widgets.iconButton(Feather.LINK, "menu.link", handOver::copyLink),
                        Widgets.iconButton(Feather.IMAGE, "menu.picture", this::savePicture),
                        Widgets.iconButton(Feather.SHARE, "menu.export", this::export),
                        Widgets.iconButton(
                                Feather.HELP_CIRCLE, "menu.keys", () -> KeyHelpDialog.show(services.dialogs()))));
        tabs = new ViewTabs(view -> {
            shell.view.set(view);
            show(view);
        });
        open.summary.subscribe(known -> tabs.dim(shell::lackOf));
        open.session.onClose(shell.runs.subscribe(() -> tabs.dim(shell::lackOf))::unsubscribe);
        HBox.setHgrow(tabs, Priority.ALWAYS);
        Node report = Widgets.iconButton(Feather.FILE_TEXT, "menu.report", handOver::askForReport);
        report.setDisable(open.session.ranks.isEmpty());
        HBox bar = Widgets.row(
                2,
                Widgets.iconButton(Feather.SIDEBAR, "menu.sidebar", shell::toggleSidebar),
                tabs,
                report,
                Widgets.iconButton(Feather.SEARCH, "menu.find", find));
        bar.setId("view-bar");
        pages.setMinSize(0, 0);
        setTop(bar);
        setCenter(pages);
    }

    /** A view is made when it is first shown. The timeline is always laid out, so that it can be sent to a place at once. */
    void show(RunViewKind view) {
        made.computeIfAbsent(RunViewKind.TIMELINE, this::make);
        made.computeIfAbsent(view, this::make);
        made.forEach((each, node) -> node.setVisible(each == view));
        tabs.select(view);
        takeFocus();
    }

    /** Returns whether the key was used. */
    boolean handle(KeyEvent event) {
        if (shell.view.get() == RunViewKind.TIMELINE && !open.session.ranks.isEmpty()) {
            return timeline.handle(event);
        }
        double pixels = switch (event.getCode()) {
            case UP -> -LINE;
            case DOWN -> LINE;
            case PAGE_UP -> LINE - pages.getHeight();
            case PAGE_DOWN -> pages.getHeight() - LINE;
            default -> 0;
        };
        if (pixels != 0
                && pages.isFocused()
                && requireNonNull(made.get(shell.view.get())).lookup(".scroll-pane") instanceof ScrollPane page) {
            double hidden = page.getContent().getLayoutBounds().getHeight()
                    - page.getViewportBounds().getHeight();
            page.setVvalue(Math.max(0, Math.min(1, page.getVvalue() + pixels / Math.max(1, hidden))));
            return true;
        }
        return false;
    }

    void focusSearch() {
        shell.show(RunViewKind.TIMELINE);
        timeline.search.takeFocus();
    }

    void togglePanel() {
        shell.show(RunViewKind.TIMELINE);
        timeline.togglePanel();
    }

    void export() {
        ExportDialog.show(open, services);
    }

    /** A page that scrolls is saved whole. */
    void savePicture() {
        RunViewKind view = shell.view.get();
        Node page = requireNonNull(made.get(view));
        Image image = Screenshots.of(
                view == RunViewKind.TIMELINE && !open.session.ranks.isEmpty()
                        ? timeline.timeline
                        : requireNonNullElse(page.lookup(".page"), page));
        services.save(open.session.run.name() + "-" + view.word() + ".png", file -> Screenshots.save(image, file));
    }

    private void takeFocus() {
        if (shell.view.get() == RunViewKind.TIMELINE) {
            timeline.takeFocus();
        } else {
            pages.requestFocus();
        }
    }

    private Node whatIfButton() {
        Node button = Widgets.iconButton(Feather.SLIDERS, "timeline.whatIf", () -> {
            open.whatIf.get().scaleSelectedSlice();
            shell.view.set(RunViewKind.WHATIF);
        });
        button.disableProperty()
                .bind(open.session
                        .focus()
                        .map(focus -> focus.map(SelectedItem::slice).isEmpty()));
        return button;
    }

    private void showKernels(KernelsViewModel.Filter filter) {
        open.kernels.filter.set(filter);
        shell.view.set(RunViewKind.KERNELS);
    }

    private void showInstances(KernelsViewModel.Chosen row) {
        open.search.showPicked(row.title(), row.instances().slices());
        shell.view.set(RunViewKind.TIMELINE);
    }

    private Node make(RunViewKind view) {
        Node node = open.session.ranks.isEmpty() && view != RunViewKind.OVERVIEW
                ? Widgets.placeholder(Feather.PACKAGE, "lacks.timelines")
                : switch (view) {
                    case OVERVIEW ->
                        new OverviewView(
                                open.session,
                                open.summary,
                                services,
                                name -> shell.view.set(RunViewKind.valueOf(name)));
                    case TIMELINE -> timeline;
                    case GRADIENTS -> new GradientsView(open.session, open.summary, services);
                    case FUSION -> new FusionView(open.session, services);
                    case ROLES -> new RolesView(open.session, services, this::showKernels, shell::useRoleMap);
                    case RANKS -> new RanksView(open.session, services);
                    case COMMUNICATION -> new CommunicationView(open.session, services);
                    case IDLE -> new IdleView(open.session, services);
                    case KERNELS ->
                        new KernelsView(
                                open.kernels,
                                services,
                                operator -> shell.showOperatorTests(open.session.run.name(), operator),
                                this::showInstances);
                    case MEMORY -> new MemoryView(open.session, services);
                    case WHATIF -> new WhatIfView(open.whatIf.get(), shell.runs, services);
                    case COMPARE ->
                        new CompareView(
                                open.session, shell.runs, shell.preferences.get(Preferences.Key.EARLIER), services);
                    case QUERY -> new QueryView(open.session, shell.runs, services);
                };
        pages.getChildren().add(node);
        return node;
    }
}
