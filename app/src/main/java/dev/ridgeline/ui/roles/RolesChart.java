package dev.ridgeline.ui.roles;

import dev.ridgeline.analysis.RoleSpan;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.model.Units;
import dev.ridgeline.result.StepRow;
import dev.ridgeline.ui.charts.Chart;
import dev.ridgeline.ui.run.Rank;
import dev.ridgeline.ui.run.RunSession;
import dev.ridgeline.ui.run.StepRef;
import dev.ridgeline.ui.support.Ink;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Texts;
import dev.ridgeline.ui.support.Ticks;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** A line for each rank, with its roles in time. The lower edge of a span shows how its device time was spent. */
final class RolesChart extends Chart {
    private static final double NAMES = 76;
    private static final double TOP = 22;
    private static final double TALLEST = 520;

    private final RunSession session;
    private final Map<String, List<StepRow<RoleSpan>>> spansOfRank;
    private final TimeSpan whole;
    private final double pitch;

    /** @param spans at least one */
    RolesChart(RunSession session, List<StepRow<RoleSpan>> spans) {
        super(TOP + pitchFor(session) * session.ranks().size() + 4);
        this.session = session;
        this.pitch = pitchFor(session);
        this.spansOfRank = spans.stream()
                .collect(Collectors.groupingBy(
                        row -> session.rankOf(row.capture()).key()));
        this.whole = spans.stream()
                .map(row -> row.figures().span())
                .reduce(TimeSpan::hull)
                .orElseThrow();
        setId("roles-chart");
        session.focus().addListener((observed, before, now) -> redraw());
    }

    private static double pitchFor(RunSession session) {
        return Math.min(34, TALLEST / session.ranks().size());
    }

    @Override
    protected void draw(GraphicsContext pen, double width, double height) {
        for (Ticks.Tick tick : Ticks.ofTime(whole.startNs(), whole.endNs(), width / 130)) {
            pen.setFill(Ink.RULE.paint(0.6));
            pen.fillRect(xOf(tick.value()), TOP - 4, 1, height - TOP + 4);
            write(pen, tick.label(), xOf(tick.value()), 9, TextAlignment.CENTER);
        }
        int labelEvery = (int) Math.ceil(14 / pitch);
        for (int line = 0; line < session.ranks().size(); line++) {
            Rank rank = session.ranks().get(line);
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
        Ink ink = Ink.ofRole(role.role());
        pen.setFill(ink.paint());
        pen.fillRect(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
        RoleSpan.Work work = role.work();
        if (work != null && box.getHeight() > 14) {
            double scale = box.getWidth()
                    / (double) Math.max(role.span().durationNs(), work.computingNs() + work.notOverlappedNs());
            pen.setFill(Ink.IDLE.paint());
            pen.fillRect(box.getMinX(), box.getMaxY() - 6, box.getWidth(), 6);
            pen.setFill(Ink.EXPOSED.paint());
            pen.fillRect(
                    box.getMinX(),
                    box.getMaxY() - 6,
                    scale * (double) (work.computingNs() + work.notOverlappedNs()),
                    6);
            pen.setFill(Ink.COMPUTE.paint());
            pen.fillRect(box.getMinX(), box.getMaxY() - 6, scale * (double) work.computingNs(), 6);
        }
        if (box.getHeight() > 20 && box.getWidth() > 36) {
            pen.setFill(Ink.paint(Ink.textOn(ink.argb())));
            pen.setTextAlign(TextAlignment.LEFT);
            pen.fillText(Texts.fit(role.role(), (box.getWidth() - 8) / 6.4), box.getMinX() + 4, box.getMinY() + 10);
        }
        if (session.focus().getValue().filter(focus -> RolesView.is(row, focus)).isPresent()) {
            pen.setStroke(Ink.TEXT.paint());
            pen.strokeRect(box.getMinX() - 0.5, box.getMinY() - 0.5, box.getWidth() + 1, box.getHeight() + 1);
        }
        addMark(
                box,
                () -> session.titleOf(StepRef.of(row)) + "\n"
                        + Units.duration(role.span().durationNs()) + "\n" + Messages.get("chart.hint"),
                () -> session.select(row, null),
                () -> session.select(row, RunSession.Move.ZOOM));
    }

    private double xOf(long timeNs) {
        return NAMES
                + Math.rint((getWidth() - NAMES - 24)
                        * (double) (timeNs - whole.startNs())
                        / (double) Math.max(1, whole.durationNs()));
    }
}
