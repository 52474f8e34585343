package dev.ridgeline.ui.shell;

import dev.ridgeline.ImportOptions;
import dev.ridgeline.analysis.kernels.KernelTotal;
import dev.ridgeline.bridge.PlaceLink;
import dev.ridgeline.capture.machine.CaptureException;
import dev.ridgeline.ingest.Reimport;
import dev.ridgeline.io.Encodings;
import dev.ridgeline.read.ops.OpResultReader;
import dev.ridgeline.read.table.RoleMapFile;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import dev.ridgeline.text.JavaOptions;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.capture.CaptureViewModel;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.imports.ImportQueue;
import dev.ridgeline.ui.live.LiveViewModel;
import dev.ridgeline.ui.ops.OperatorsViewModel;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.TimelinePosition;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Which runs there are, which one is open, and in which view. */
public final class ShellViewModel {

    final Preferences preferences;
    final BackgroundExecutor background;
    final ImportQueue imports;
    public final CaptureViewModel capture;
    public final LiveViewModel live;
    public final OperatorsViewModel operators;
    private final Workspace workspace;
    final RunListing listing;
    public final ObservableList<StoredRun> runs;
    private final ObjectProperty<Optional<RunViewModels>> open = new SimpleObjectProperty<>(Optional.empty());
    public final ObjectProperty<RunViewKind> view;
    public final ObjectProperty<MainPage> page;
    final BooleanProperty showsSidebar;
    final CatalogWatch watch;
    public final ImportPreviews previews;

    public final StringProperty status = new SimpleStringProperty("");
    /** What went wrong last; empty if nothing has. */
    public final StringProperty failure = new SimpleStringProperty("");

    public ShellViewModel(
            Workspace workspace, ImportQueue imports, Preferences preferences, BackgroundExecutor background) {
        this.workspace = workspace;
        this.imports = imports;
        this.preferences = preferences;
        this.background = background;
        this.listing = new RunListing(workspace, preferences, background);
        this.runs = listing.runs;
        this.view = new SimpleObjectProperty<>(RunViewKind.named(preferences.get(Preferences.Key.VIEW)));
        this.page = new SimpleObjectProperty<>(MainPage.named(preferences.get(Preferences.Key.VIEW)));
        this.capture = new CaptureViewModel(workspace, imports, background, () -> view.set(RunViewKind.TIMELINE));
        this.live = new LiveViewModel(workspace, background, this::listSaved, this::reveal);
        this.operators = new OperatorsViewModel(
                workspace,
                background,
                (folder, name) -> imports.start(
                        List.of(folder),
                        ImportOptions.defaults().withName(name),
                        report -> view.set(RunViewKind.TIMELINE)),
                this::reveal);
        view.subscribe((before, now) -> preferences.put(Preferences.Key.VIEW, now));
        showsSidebar = new SimpleBooleanProperty(Boolean.parseBoolean(preferences.get(Preferences.Key.SIDEBAR)));
        watch = new CatalogWatch(workspace, background, () -> listing.refresh(() -> {}), this::followCatalog);
        background.setOnFailure(this::report);
        previews = new ImportPreviews(workspace, background);
        // Also after a failure or a cancel.
        background.tasks.subscribe(() -> {
            if (background.tasks.isEmpty() && previews.shown.get().isPresent()) {
                listing.refresh(previews::end);
            }
        });
        imports.setListener((run, first, batchIsOver) -> listing.refresh(() -> {
            if (first) {
                Optional<RunViewModels> preview = previews.shown.get();
                open(run);
                preview.ifPresent(this::goOnFrom);
            } else if (batchIsOver && isOpen(run)) {
                load(run);
            }
        }));
    }

    /** Imports what was asked for, or opens the named run, or else the one that was open last, or else the newest. */
    public void start(@Nullable String name) {
        String source = preferences.get(Preferences.Key.IMPORT);
        listing.refresh(() -> Stream.of(
                        Stream.ofNullable(name),
                        listing.recent().stream(),
                        runs.stream().map(StoredRun::name))
                .flatMap(names -> names)
                .findFirst()
                .filter(first -> source.isEmpty())
                .ifPresent(first -> {
                    load(first);
                    PlaceLink.parse(preferences.get(Preferences.Key.PLACE)).ifPresent(this::goTo);
                }));
        failure.set(WindowText.of(Message.sentences(workspace.recoveryNotes.toArray())));
        List<Path> opResults = preferences
                .get(Preferences.Key.OP_RESULTS)
                .lines()
                .map(Path::of)
                .toList();
        String encoding = preferences.get(Preferences.Key.OP_RESULTS_ENCODING);
        Charset charset = encoding.isEmpty() ? null : Encodings.named(encoding);
        operators.open(opResults, charset);
        if (!source.isEmpty()) {
            importPaths(List.of(Path.of(source)), charset);
        }
        if (name != null && !opResults.isEmpty()) {
            listing.refresh(() -> operators.lookUp(name, ""));
        }
    }

    /** Results of operator tests are shown rather than imported; of two, the older is the baseline. */
    public void importPaths(List<Path> paths) {
        importPaths(paths, null);
    }

    /** @param encoding of tables; null to detect it */
    public void importPaths(List<Path> paths, @Nullable Charset encoding) {
        background.run(
                () -> paths.stream()
                        .filter(path -> OpResultReader.accepts(path, encoding))
                        .sorted(Comparator.comparingLong(file -> file.toFile().lastModified()))
                        .toList(),
                opResults -> {
                    List<Path> profiles = paths.stream()
                            .filter(path -> !opResults.contains(path))
                            .toList();
                    ImportOptions options = encoding == null
                            ? ImportOptions.defaults()
                            : ImportOptions.defaults().withEncoding(encoding);
                    previews.show(profiles, () -> imports.start(profiles, options, report -> {}));
                    operators.open(opResults, encoding);
                    page.set(opResults.isEmpty() ? page.get() : MainPage.OPERATORS);
                });
    }

    void showOperatorTests(String run, String operator) {
        operators.lookUp(run, operator);
        page.set(MainPage.OPERATORS);
    }

    void show(RunViewKind chosen) {
        view.set(chosen);
        page.set(MainPage.RUN);
    }

    /** Why the open run cannot fill the view; empty if it can, or if that is not known yet. */
    Optional<String> lackOf(RunViewKind kind) {
        return open.get()
                .flatMap(shown -> shown.summary
                        .get()
                        .flatMap(known -> kind.lackIn(known.contents(), shown.session.ranks.size(), runs.size() - 1)));
    }

    void toggleSidebar() {
        showsSidebar.set(!showsSidebar.get());
        preferences.put(Preferences.Key.SIDEBAR, showsSidebar.get());
    }

    void follow(PlaceLink link) {
        link.runAmong(runs)
                .ifPresentOrElse(
                        run -> {
                            open(run.name());
                            goTo(link);
                        },
                        () -> failure.set(WindowText.get("status.linkUnknown", link.source())));
    }

    private void goTo(PlaceLink link) {
        open.get().ifPresent(shown -> shown.timeline.goTo(link));
    }

    /** Whoever has zoomed in on the preview stays there. */
    private void goOnFrom(RunViewModels preview) {
        if (preview.timeline.camera.span().durationNs() < preview.session.run.durationNs()) {
            open.get().ifPresent(shown -> shown.takeOver(preview));
            view.set(RunViewKind.TIMELINE);
        }
    }

    /** The window's own imports open what they bring. */
    private void followCatalog() {
        if (background.tasks.isEmpty()) {
            open.get()
                    .map(shown -> shown.session.run.name())
                    .ifPresent(name -> listing.find(name).ifPresentOrElse(run -> load(name), this::close));
        }
    }

    public void open(String name) {
        load(name);
        previews.end();
        page.set(MainPage.RUN);
    }

    /** A run that is open stays as it is, unless its captures have changed. */
    private void load(String name) {
        listing.find(name)
                .filter(run -> open.get()
                        .filter(shown -> shown.session.run.equals(run))
                        .isEmpty())
                .ifPresent(this::show);
    }

    /** Opens the run and goes to one of its ranks. */
    void open(String name, String rank) {
        open(name);
        open.get()
                .ifPresent(shown -> shown.session.reveal(
                        new TimelinePosition(rank, 0, shown.timeline.camera.span()), RunSession.Move.SCROLL));
    }

    private void reveal(KernelTotal kernels) {
        open(kernels.run);
        open.get().ifPresent(shown -> shown.kernels.reveal(kernels));
    }

    private void listSaved(String name, boolean show) {
        listing.refresh(() -> {
            if (show) {
                open(name);
                view.set(RunViewKind.TIMELINE);
            } else if (isOpen(name)) {
                load(name);
            }
            status.set(WindowText.get("live.saved", name));
        });
    }

    public void rename(String name, String newName) {
        background.run(
                () -> {
                    workspace.rename(name, newName);
                    return newName;
                },
                renamed -> listing.refresh(() -> {
                    if (isOpen(name)) {
                        load(renamed);
                    }
                }));
    }

    public void remove(String name) {
        if (isOpen(name)) {
            close();
        }
        background.run(
                () -> {
                    workspace.remove(name);
                    return name;
                },
                removed -> listing.refresh(() -> status.set(WindowText.get("status.removed", removed))));
    }

    public void close() {
        open.get().ifPresent(shown -> shown.session.close());
        open.set(Optional.empty());
        status.set("");
    }

    void alignClocks(boolean aligned) {
        preferences.put(Preferences.Key.ALIGN_CLOCKS, aligned);
        listing.refresh(() -> open.get().ifPresent(shown -> load(shown.session.run.name())));
    }

    /** Keeps it with the open run. */
    void useRoleMap(Path file) {
        open.get()
                .map(shown -> shown.session.run.name())
                .ifPresent(name -> background.run(
                        () -> {
                            workspace.userData().putRoleMap(name, RoleMapFile.read(file));
                            return name;
                        },
                        mapped -> listing.refresh(() -> open(mapped))));
    }

    /** For a change of language, since view models hold words. */
    void reopen() {
        open.get().ifPresent(shown -> show(shown.session.run));
    }

    public void report(Throwable cause) {
        failure.set("");
        failure.set(
                cause instanceof RidgelineException || cause instanceof CaptureException
                        ? WindowText.reason(cause)
                        : cause instanceof OutOfMemoryError
                                ? WindowText.of(JavaOptions.outOfMemory())
                                : WindowText.get("status.failed", cause.toString()));
    }

    public ObservableValue<Optional<RunViewModels>> openRun() {
        return open;
    }

    /** What closing the window would put an end to; empty if nothing. */
    Optional<String> costOfClosing() {
        return live.hasJob()
                ? Optional.of(WindowText.get("closing.job"))
                : capture.state().getValue() == CaptureViewModel.State.IDLE
                        ? Optional.empty()
                        : Optional.of(WindowText.get("closing.capture"));
    }

    private boolean isOpen(String name) {
        return open.get().filter(shown -> shown.session.run.name().equals(name)).isPresent();
    }

    private void show(StoredRun run) {
        RunViewModels shown = new RunViewModels(run, workspace.userData(), background).analysed();
        open.get().ifPresent(before -> {
            before.session.close();
            if (before.session.run.source().equals(run.source())) {
                shown.takeOver(before);
            }
        });
        shown.session.onReveal((position, move) -> view.set(RunViewKind.TIMELINE));
        listing.noteOpened(run.name());
        status.set(WindowText.get("status.open", run.name(), Units.duration(run.durationNs()), run.captureCount()));
        open.set(Optional.of(shown));
        RunViewKind first = view.get();
        boolean isAskedFor = preferences.isOverridden(Preferences.Key.VIEW);
        shown.summary.subscribe((before, known) -> {
            if (!isAskedFor && view.get() == first && lackOf(first).isPresent()) {
                view.set(RunViewKind.OVERVIEW);
            }
        });
        background.run(
                () -> workspace.findRun(run.name()).isPresent() && Reimport.outdatedCaptures(workspace, run.name()),
                changed -> {
                    if (changed) {
                        listing.refresh(() -> {
                            if (isOpen(run.name())) {
                                load(run.name());
                            }
                        });
                    }
                });
    }
}
