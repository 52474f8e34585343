package dev.ridgeline.ui.timeline;

import dev.ridgeline.analysis.capture.RoleSpan;
import dev.ridgeline.analysis.capture.StepDetail;
import dev.ridgeline.model.SliceKind;
import dev.ridgeline.model.TimeSpan;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.timeline.Lane;
import dev.ridgeline.timeline.RowSampler;
import dev.ridgeline.timeline.Viewport;
import dev.ridgeline.ui.run.OpenCapture;
import dev.ridgeline.ui.run.RunSession;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The whole run at a glance, as its first rank had it.
 *
 * @param activity how busy each of some equal parts of the run is, from 0 to 1
 */
record RunOutline(List<NumberedStep> steps, List<RoleSpan> roles, float[] activity) {
    static final RunOutline EMPTY = new RunOutline(List.of(), List.of(), new float[0]);

    private static final int PARTS = 700;

    /** A numbered step. */
    record NumberedStep(String label, TimeSpan span) {}

    /** Reads the store. */
    static RunOutline of(RunSession session, TimeSpan whole) {
        List<NumberedStep> steps = new ArrayList<>();
        List<RoleSpan> roles = new ArrayList<>();
        float[] activity = new float[PARTS];
        for (StoredRun.Member member : session.ranks.stream()
                .limit(1)
                .flatMap(rank -> rank.members().stream())
                .toList()) {
            OpenCapture capture = session.capture(member.id());
            capture.roles().stream().filter(role -> role.parent() == null).forEach(roles::add);
            for (StepDetail step : capture.steps()) {
                boolean repeats = !steps.isEmpty()
                        && steps.get(steps.size() - 1)
                                .label
                                .equals(step.summary().label());
                if (step.summary().label() != null && step.span() != null && !repeats) {
                    steps.add(new NumberedStep(step.summary().label(), step.span()));
                }
            }
            addActivity(
                    capture,
                    new RowSampler(new Viewport(whole.startNs() - capture.shiftNs, whole.durationNs(), PARTS)),
                    activity);
        }
        return new RunOutline(steps, roles, activity);
    }

    /** The device's work if there is any, and else everything. */
    private static void addActivity(OpenCapture capture, RowSampler sampler, float[] activity) {
        List<Lane> lanes = capture.timeline().lanes.stream()
                .filter(lane -> !lane.rows().isEmpty())
                .toList();
        boolean hasDevice = lanes.stream()
                .map(lane -> capture.timeline().kindOf(lane.rows().get(0).first()))
                .anyMatch(kind -> kind.isDeviceTask() && kind != SliceKind.COLLECTIVE);
        for (Lane lane : lanes) {
            sampler.sample(lane.rows().get(0), null, new RowSampler.Columns() {
                @Override
                public void whole(int from, int to, int slice, int name) {
                    IntStream.range(from, to).forEach(part -> mixed(part, slice, name, 1));
                }

                @Override
                public void mixed(int part, int slice, int name, float busy) {
                    if (!hasDevice || capture.timeline().kindOf(slice) == SliceKind.KERNEL) {
                        activity[part] = Math.max(activity[part], Math.max(0.1f, busy));
                    }
                }
            });
        }
    }
}
