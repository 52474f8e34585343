package dev.ridgeline.ui.roles;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.text.AxisTicks;
import dev.ridgeline.text.Units;
import dev.ridgeline.ui.charts.CanvasChart;
import dev.ridgeline.ui.format.TextFitting;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RankRow;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.theme.Palette;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** A line for each rank, with its roles in time. A small gauge in a span shows how its device time was spent. */
final class RolesChart extends CanvasChart {
    private static final double NAMES = 76;
    private static final double TOP = 22;
    private static final double TALLEST = 520;
    private static final double GAUGE = 40;

    private final RunSession session;
    private final Map<String, List<StepRow<RoleSpan>>> spansOfRank;
    private final TimeAxisWithBreaks axis;
    private final double pitch;

    /** @param spans at least one */
    RolesChart(RunSession session, List<StepRow<RoleSpan>> spans) {
        super(TOP + pitchFor(session) * session.ranks.size() + 4);
        this.session = session;
        this.pitch = pitchFor(session);
        this.spansOfRank = spans.stream()
                .collect(Collectors.groupingBy(
                        row -> session.rankOf(row.capture()).key()));
        this.axis = new TimeAxisWithBreaks(
                spans.stream().map(row -> row.figures().span()).toList());
        setId("roles-chart");
        session.focus().subscribe((before, now) -> redraw());
    }

    private static double pitchFor(RunSession session) {
        return Math.min(34, TALLEST / session.ranks.size());
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        for (TimeSpan part : axis.parts) {
            double wide = xOf(part.endNs()) - xOf(part.startNs());
            if (axis.parts.size() > 1) {
                pen.setFill(Palette.GROUP_BAND.paint());
                pen.fillRect(xOf(part.startNs()), TOP - 4, wide, height - TOP + 4);
                write(pen, wide < 56 ? "" : Units.duration(part.startNs()), xOf(part.startNs()), 9, TextAlignment.LEFT);
                continue;
            }
            for (AxisTicks.Tick tick : AxisTicks.ofTime(part.startNs(), part.endNs(), wide / 130)) {
                pen.setFill(Palette.RULE.paint(0.6));
                pen.fillRect(xOf(tick.value()), TOP - 4, 1, height - TOP + 4);
                write(pen, tick.label(), xOf(tick.value()), 9, TextAlignment.CENTER);
            }
        }
        int labelEvery = (int) Math.ceil(14 / pitch);
        for (int line = 0; line < session.ranks.size(); line++) {
            RankRow rank = session.ranks.get(line);
            double top = TOP + line * pitch;
            if (line % labelEvery == 0) {
                write(pen, rank.title(), NAMES - 10, top + pitch / 2 - 2, TextAlignment.RIGHT);
            }
            spansOfRank.getOrDefault(rank.key(), List.of()).forEach(row -> drawSpan(pen, row, top));
        }
    }

    private void drawSpan(GraphicsContext pen, StepRow<RoleSpan> row, double lineTop) {
        RoleSpan role = row.figures();
        double tall = pitch > 8 ? pitch - 4 : pitch;
        double inset = role.parent() == null ? 0 : tall * 0.55;
        Rectangle2D box = new Rectangle2D(
                xOf(role.span().startNs()),
                lineTop + inset,
                Math.max(1, xOf(role.span().endNs()) - xOf(role.span().startNs()) - 1),
                tall - inset);
        Palette colour = Palette.ofRole(role.role());
        pen.setFill(colour.paint());
        pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
        RoleSpan.Work work = role.work();
        if (work != null && box.getHeight() > 20 && box.getWidth() > GAUGE + 8) {
            drawGauge(pen, work, role.span().durationNs(), box.getMinX() + 5, box.getMaxY() - 9);
        }
        if (box.getHeight() > 20 && box.getWidth() > 36) {
            pen.setFill(Palette.paint(Palette.textOn(colour.argb())));
            pen.setTextAlign(TextAlignment.LEFT);
            pen.fillText(
                    TextFitting.fit(role.role(), (box.getWidth() - 8) / 6.4), box.getMinX() + 4, box.getMinY() + 10);
        }
        if (session.focus().getValue().filter(focus -> RolesView.is(row, focus)).isPresent()) {
            pen.setStroke(Palette.TEXT.paint());
            pen.strokeRect(box.getMinX() - 0.5, box.getMinY() - 0.5, box.getWidth() + 1, box.getHeight() + 1);
        }
        addMark(
                box,
                () -> session.titleOf(StepRef.of(row)) + "\n"
                        + Units.duration(role.span().durationNs()) + "\n" + WindowText.get("chart.hint"),
                () -> session.select(row, null),
                () -> session.select(row, RunSession.Move.ZOOM));
    }

    /** It has one width everywhere, so that it is not read as a stretch of time. */
    private static void drawGauge(GraphicsContext pen, RoleSpan.Work work, long spanNs, double x, double y) {
        long busyNs = work.computingNs() + work.notOverlappedNs();
        double scale = GAUGE / (double) Math.max(1, Math.max(spanNs, busyNs));
        pen.setFill(Palette.BACKGROUND.paint());
        pen.fillRect(x - 1, y - 1, GAUGE + 2, 7);
        pen.setFill(Palette.IDLE.paint());
        pen.fillRect(x, y, GAUGE, 5);
        pen.setFill(Palette.EXPOSED.paint());
        pen.fillRect(x, y, scale * (double) busyNs, 5);
        pen.setFill(Palette.COMPUTE.paint());
        pen.fillRect(x, y, scale * (double) work.computingNs(), 5);
    }

    private double xOf(long timeNs) {
        return NAMES + Math.rint((getWidth() - NAMES - 24) * axis.placeOf(timeNs));
    }
}
