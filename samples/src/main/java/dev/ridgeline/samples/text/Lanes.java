package dev.ridgeline.samples.text;

import dev.ridgeline.samples.job.Group;
import dev.ridgeline.samples.job.ProfilerSettings;
import dev.ridgeline.samples.schedule.Collective;
import dev.ridgeline.samples.schedule.HostThread;
import dev.ridgeline.samples.schedule.Streams;
import dev.ridgeline.samples.schedule.Worker;
import dev.ridgeline.samples.vendor.VendorCapture;
import java.io.IOException;
import java.util.List;

/** The ids and names of one rank's lanes. */
final class Lanes {
    static final List<String> OVERLAP_NAMES =
            List.of("Computing", "Communication", "Communication(Not Overlapped)", "Free");

    private static final int PLANES = 2;

    private final Worker worker;
    private final List<String> groups;

    /** The processes that the profiler makes up. */
    private enum Section {
        MSTX("python3", "CPU", 6),
        CANN("CANN", "CPU", 7),
        HARDWARE("Ascend Hardware", "NPU", 13),
        FREQUENCY("AI Core Freq", "NPU", 14),
        HCCL("HCCL", "NPU", 15),
        MEMORY("NPU MEM", "NPU", 19),
        OVERLAP("Overlap Analysis", "NPU", 23);

        private final String title;
        private final String label;
        private final int sortIndex;

        Section(String title, String label, int sortIndex) {
            this.title = title;
            this.label = label;
            this.sortIndex = sortIndex;
        }
    }

    Lanes(VendorCapture capture) {
        worker = capture.worker();
        groups = capture.job().groups().stream().map(Group::name).toList();
    }

    Lane python(HostThread thread) {
        return new Lane(worker.pid(), worker.tid(thread));
    }

    Lane mstx(HostThread thread) {
        return lane(Section.MSTX, worker.tid(thread));
    }

    Lane cann() {
        return lane(Section.CANN, worker.tid(HostThread.QUEUE));
    }

    Lane stream(int stream) {
        return lane(Section.HARDWARE, stream);
    }

    Lane group(Collective collective) {
        return plane(collective, -1);
    }

    Lane plane(Collective collective, int plane) {
        return plane(groups.indexOf(collective.route().group().name()), plane);
    }

    Lane frequency() {
        return lane(Section.FREQUENCY, 0);
    }

    Lane memory() {
        return lane(Section.MEMORY, 0);
    }

    Lane overlap(String name) {
        return lane(Section.OVERLAP, OVERLAP_NAMES.indexOf(name));
    }

    /** Writes the metadata events. At level 0 the CANN process loses its name but keeps its thread's. */
    void describe(TraceWriter trace, ProfilerSettings recording) throws IOException {
        trace.process(worker.pid(), "Python", "CPU", 0);
        for (Section section : Section.values()) {
            boolean absent = (section == Section.MSTX && !recording.mstx())
                    || (section == Section.CANN && !recording.detailed());
            if (!absent) {
                trace.process(lane(section, 0).pid(), section.title, section.label, section.sortIndex);
            }
        }
        for (HostThread thread : HostThread.values()) {
            trace.thread(python(thread), "Thread " + worker.tid(thread));
            if (recording.mstx() && thread != HostThread.AUTOGRAD) {
                trace.thread(mstx(thread), "Thread " + worker.tid(thread));
            }
        }
        trace.thread(cann(), "Thread " + cann().tid());
        for (int stream : List.of(Streams.COMPUTE, Streams.COMMUNICATION)) {
            trace.thread(stream(stream), "Stream " + stream);
        }
        for (int group = 0; group < groups.size(); group++) {
            trace.thread(plane(group, -1), "Group " + group + " Communication");
            for (int plane = 0; plane < PLANES && recording.detailed(); plane++) {
                trace.thread(plane(group, plane), "Plane " + plane);
            }
        }
        for (String name : OVERLAP_NAMES) {
            trace.thread(overlap(name), name);
        }
    }

    /** A group's own lane comes just before its first plane. */
    private Lane plane(int group, int plane) {
        return lane(Section.HCCL, group * (PLANES + 1L) + plane + 1);
    }

    private Lane lane(Section section, long tid) {
        return new Lane(worker.pid() * 1024 + section.sortIndex * 32L + worker.device(), tid);
    }
}
