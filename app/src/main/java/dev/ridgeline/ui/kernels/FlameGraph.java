package dev.ridgeline.ui.kernels;

import dev.ridgeline.analysis.kernels.ModuleTimes;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** Each module under the one that calls it, as wide as its kernels' time. The module in focus fills the width. */
final class FlameGraph extends CanvasChart {
    private static final double LINE = 22;
    private static final double PHASE_STRIP = 4;

    private final List<ModuleTimes> roots;
    private final Consumer<ModuleTimes> choose;
    private final Consumer<ModuleTimes> activate;
    private @Nullable ModuleTimes focused;

    FlameGraph(List<ModuleTimes> modules, Consumer<ModuleTimes> choose, Consumer<ModuleTimes> activate) {
        super(LINE
                * modules.stream()
                        .mapToInt(module -> module.path().size())
                        .max()
                        .orElse(1));
        this.roots = modules.stream().filter(module -> module.parent == null).toList();
        this.choose = choose;
        this.activate = activate;
        setId("flame-graph");
    }

    static String titleOf(ModuleTimes module) {
        return module.name == null ? WindowText.of(Message.of("kernels.outside_modules")) : module.name;
    }

    /** @param module null for all */
    void focus(@Nullable ModuleTimes module) {
        focused = module;
        redraw();
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        // The level of a module without any inside it stays whole, so that it is seen beside its like.
        ModuleTimes widest = focused != null && focused.children.isEmpty() ? focused.parent : focused;
        List<ModuleTimes> above = widest == null ? List.of() : widest.path();
        above.forEach(module -> drawBox(pen, module, new Rectangle2D(0, LINE * above.indexOf(module), width, LINE)));
        drawLevel(
                pen,
                widest == null ? roots : widest.children,
                widest == null ? 0 : widest.totalNs(),
                new Rectangle2D(0, LINE * above.size(), width, LINE));
    }

    /** A module that others call too can outlast its parent; the level is then fitted to the room. */
    private void drawLevel(GraphicsContext pen, List<ModuleTimes> modules, long parentNs, Rectangle2D room) {
        double wholeNs = (double) Math.max(
                1,
                Math.max(
                        parentNs,
                        modules.stream().mapToLong(ModuleTimes::totalNs).sum()));
        double left = room.getMinX();
        for (ModuleTimes module : modules) {
            double width = room.getWidth() * (double) module.totalNs() / wholeNs;
            if (width >= 1) {
                drawBox(pen, module, new Rectangle2D(left, room.getMinY(), width, LINE));
                drawLevel(pen, module.children, module.totalNs(), new Rectangle2D(left, room.getMaxY(), width, LINE));
            }
            left += width;
        }
    }

    private void drawBox(GraphicsContext pen, ModuleTimes module, Rectangle2D box) {
        double width = Math.max(1, box.getWidth() - 1);
        double stripTop = box.getMaxY() - 1 - PHASE_STRIP;
        pen.setFill((module.equals(focused) ? Palette.SKY : Palette.RANK_BAND).paint());
        pen.fillRect(box.getMinX(), box.getMinY(), width, LINE - 1);
        pen.setFill(Palette.COMPUTE.paint());
        pen.fillRect(box.getMinX(), stripTop, width, PHASE_STRIP);
        pen.setFill(Palette.FORWARD.paint());
        pen.fillRect(
                box.getMinX(),
                stripTop,
                width * (double) module.forwardNs() / (double) Math.max(1, module.totalNs()),
                PHASE_STRIP);
        if (width > 30) {
            pen.setFill(Palette.TEXT.paint());
            pen.setTextAlign(TextAlignment.LEFT);
            pen.fillText(
                    TextFitting.fit(titleOf(module) + "  " + Units.duration(module.totalNs()), (width - 8) / 6.6),
                    box.getMinX() + 4,
                    box.getMinY() + 9);
        }
        addMark(
                box,
                () -> TextFitting.fit(titleOf(module), 120) + "\n"
                        + WindowText.get(
                                "kernels.module",
                                Units.duration(module.forwardNs()),
                                Units.duration(module.backwardNs())),
                () -> choose.accept(module),
                () -> activate.accept(module));
    }
}
