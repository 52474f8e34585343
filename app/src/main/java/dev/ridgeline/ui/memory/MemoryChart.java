package dev.ridgeline.ui.memory;

import dev.ridgeline.analysis.backward.PhaseSpan;
import dev.ridgeline.analysis.memory.CaptureMemory;
import dev.ridgeline.analysis.memory.MemoryStack;
import dev.ridgeline.model.Missing;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.DerivedSpan;
import dev.ridgeline.ui.theme.Palette;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** Memory over time, stacked by its holders, under bands of roles, steps and phases. Ctrl and the wheel zoom, and dragging pans. */
final class MemoryChart extends CanvasChart {
    private static final double BAND = 16;
    private static final double BOTTOM = 22;
    private static final double RIGHT = 8;
    private static final double ZOOM_STEP = 1.3;
    /** Strong and soft colours in turn, so that neighbours differ. */
    private static final List<Palette> COLOURS = List.of(
            Palette.COMPUTE,
            Palette.WAITING_STRIPE,
            Palette.HIDDEN,
            Palette.OPTIMIZER,
            Palette.FORWARD,
            Palette.EXPOSED,
            Palette.LAVENDER);

    private record Band(String name, TimeSpan span, Palette colour) {}

    private final MemoryViewModel model;
    private Optional<TimeSpan> spanAtPress = Optional.empty();
    private double pressedX;

    MemoryChart(MemoryViewModel model) {
        super(290);
        this.model = model;
        setId("memory-chart");
        widthProperty().subscribe(width -> model.columns.set((int) (width.doubleValue() - LEFT - RIGHT)));
        model.picture.subscribe(this::redraw);
        model.moment.subscribe(this::redraw);
        setOnScroll(event -> model.picture
                .get()
                .filter(now -> event.isShortcutDown() && event.getDeltaY() != 0)
                .ifPresent(now -> {
                    model.zoom(
                            now.view().timeAt(event.getX() - LEFT), event.getDeltaY() > 0 ? 1 / ZOOM_STEP : ZOOM_STEP);
                    event.consume();
                }));
        setOnMousePressed(event -> {
            pressedX = event.getX();
            spanAtPress = model.picture
                    .get()
                    .map(now -> new TimeSpan(now.view().startNs(), now.view().endNs()));
        });
        setOnMouseDragged(event -> spanAtPress.ifPresent(span -> model.show(span.shifted(
                Math.round((pressedX - event.getX()) * (double) span.durationNs() / model.columns.get())))));
    }

    /** The first layer is what is older than the recording, and the last is the rest. */
    static Palette colourOf(MemoryStack stack, int layer) {
        if (layer == 0 || layer == stack.layers().size() - 1) {
            return layer == 0 ? Palette.IDLE : Palette.STEEL;
        }
        Message name = stack.layers().get(layer).name();
        return Arrays.stream(PhaseSpan.Phase.values())
                .filter(phase -> Message.word(phase).equals(name))
                .map(DerivedSpan::colourOf)
                .findFirst()
                .orElse(COLOURS.get(layer - 1));
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        model.picture.get().ifPresent(picture -> draw(pen, picture, width, height - BOTTOM));
    }

    private void draw(GraphicsContext pen, MemoryViewModel.Picture picture, double width, double floor) {
        MemoryStack stack = picture.stack();
        Viewport view = picture.view();
        double top = drawBands(pen, picture) + 10;
        long highest = Stream.of(stack.allocated(), stack.reserved(), stack.process())
                .flatMapToLong(LongList::longStream)
                .reduce(1, Math::max);
        LongToDoubleFunction heightOf = bytes -> floor - (floor - top) * (double) bytes / (double) highest;
        drawGrid(pen, AxisTicks.ofBytes(highest, 6), heightOf, width - RIGHT);
        long[] below = new long[view.width()];
        for (int layer = 0; layer < stack.layers().size(); layer++) {
            pen.setFill(colourOf(stack, layer).paint());
            for (int column = 0; column < below.length; column++) {
                double from = Math.rint(heightOf.applyAsDouble(below[column]));
                below[column] += stack.layers().get(layer).bytes().getLong(column);
                double to = Math.rint(heightOf.applyAsDouble(below[column]));
                if (to < from) {
                    pen.fillRect(LEFT + column, to, 1, from - to);
                }
            }
        }
        drawLine(pen, stack.process(), heightOf, Palette.MARKER);
        drawLine(pen, stack.reserved(), heightOf, Palette.TEXT);
        long shiftNs = picture.open().memory().shiftNs;
        for (AxisTicks.Tick tick : AxisTicks.ofTime(view.startNs() + shiftNs, view.endNs() + shiftNs, width / 110)) {
            write(
                    pen,
                    tick.label(),
                    Math.min(width - 30, LEFT + view.pixelOf(tick.value() - shiftNs)),
                    floor + BOTTOM / 2,
                    TextAlignment.CENTER);
        }
        model.moment
                .get()
                .map(now -> view.pixelOf(now.row().figures().timeNs()))
                .filter(x -> x >= 0 && x <= view.width())
                .ifPresent(x -> {
                    pen.setFill(Palette.ACCENT.paint());
                    pen.fillRect(Math.floor(LEFT + x), top - 8, 1.5, floor - top + 8);
                });
        IntStream.range(0, view.width())
                .forEach(column -> addMark(
                        new Rectangle2D(LEFT + column, top, 1, floor - top),
                        () -> describe(stack, column, shiftNs),
                        () -> model.choose(stack.momentsNs().getLong(column)),
                        () -> model.reveal(stack.momentsNs().getLong(column))));
    }

    /** Returns where they end. */
    private double drawBands(GraphicsContext pen, MemoryViewModel.Picture picture) {
        CaptureMemory memory = picture.open().memory();
        List<List<Band>> lines = Stream.of(
                        memory.roles.stream()
                                .map(role -> new Band(
                                        String.valueOf(role.role()),
                                        role.span(),
                                        Palette.ofRole(String.valueOf(role.role())))),
                        memory.steps.stream()
                                .filter(step -> step.step() != null)
                                .map(step -> new Band(
                                        WindowText.get("chart.step", step.step()), step.span(), Palette.RANK_BAND)),
                        picture.open().passes().stream()
                                .map(pass -> new Band(
                                        WindowText.of(Message.word(pass.phase())),
                                        pass.span(),
                                        DerivedSpan.colourOf(pass.phase()))))
                .map(Stream::toList)
                .filter(line -> !line.isEmpty())
                .toList();
        for (int line = 0; line < lines.size(); line++) {
            double y = line * (BAND + 2);
            double drawnUntil = Double.NEGATIVE_INFINITY;
            for (Band band : lines.get(line)) {
                double from = Math.max(0, Math.floor(picture.view().pixelOf(band.span.startNs())));
                double to = Math.min(
                        picture.view().width(), Math.ceil(picture.view().pixelOf(band.span.endNs())));
                if (to > Math.max(from, drawnUntil)) {
                    drawnUntil = to;
                    drawBand(pen, band, new Rectangle2D(LEFT + from, y, Math.max(1, to - from - 1), BAND));
                }
            }
        }
        return lines.size() * (BAND + 2);
    }

    private void drawBand(GraphicsContext pen, Band band, Rectangle2D area) {
        pen.setFill(band.colour.paint());
        pen.fillRect(area.getMinX(), area.getMinY(), area.getWidth(), BAND);
        if (area.getWidth() > 30) {
            pen.setFill(Palette.paint(Palette.textOn(band.colour.argb())));
            pen.setTextAlign(TextAlignment.LEFT);
            pen.fillText(
                    TextFitting.fit(band.name, (area.getWidth() - 6) / 6.6),
                    area.getMinX() + 4,
                    area.getMinY() + BAND / 2);
        }
        addMark(
                area,
                () -> band.name + "\n" + Units.duration(band.span.durationNs()),
                () -> model.show(band.span),
                () -> model.reveal(band.span.startNs()));
    }

    private static void drawLine(GraphicsContext pen, LongList bytes, LongToDoubleFunction heightOf, Palette colour) {
        pen.setFill(colour.paint());
        for (int column = 0; column < bytes.size(); column++) {
            if (bytes.getLong(column) != Missing.VALUE) {
                double y = Math.rint(heightOf.applyAsDouble(bytes.getLong(column)));
                double before = column == 0 || bytes.getLong(column - 1) == Missing.VALUE
                        ? y
                        : Math.rint(heightOf.applyAsDouble(bytes.getLong(column - 1)));
                pen.fillRect(LEFT + column, Math.min(y, before) - 1, 1, Math.abs(y - before) + 1);
            }
        }
    }

    private static String describe(MemoryStack stack, int column, long shiftNs) {
        StringJoiner lines =
                new StringJoiner("\n").add(Units.duration(stack.momentsNs().getLong(column) + shiftNs));
        BiConsumer<Message, LongList> add = (name, bytes) -> {
            if (bytes.getLong(column) > 0) {
                lines.add(TextFitting.fit(WindowText.of(name), 60) + "  " + Units.bytes(bytes.getLong(column)));
            }
        };
        add.accept(Message.of("column.process"), stack.process());
        add.accept(Message.of("column.reserved"), stack.reserved());
        add.accept(Message.of("column.allocated"), stack.allocated());
        for (int layer = stack.layers().size() - 1; layer >= 0; layer--) {
            add.accept(
                    Message.of("common.indented", stack.layers().get(layer).name()),
                    stack.layers().get(layer).bytes());
        }
        return lines.toString();
    }
}
