package dev.ridgeline.model;

import org.jspecify.annotations.Nullable;

/** Says what a source's names mean, so that the store and the analysis never match a vendor's string. */
public interface Dialect {
    /**
     * @param device the device whose work the lane shows; null for a host lane, or if the source does not say
     * @param group the id of a communication lane's group, if known
     */
    record LaneTag(
            LaneRole role,
            @Nullable Integer device,
            @Nullable String group,
            @Nullable Origin origin) {}

    /** One of the traces that were merged into a file, by the tag that its processes were given. */
    record Origin(String tag, @Nullable Integer rank) {}

    /**
     * What a reader knows of a slice apart from its lane and time.
     *
     * @param taskType the device's own word for a task, or a range's domain; else empty
     * @param statedKind the kind, where the format states it outright
     */
    record SliceDescription(
            String name,
            String category,
            String taskType,
            @Nullable SliceKind statedKind) {}

    /**
     * @param label a step marker's number, or the group that a collective's name hints at
     * @param launchLink the link that the slice's correlation id makes
     * @param understood false for a device task of a type that we have never seen
     */
    record SliceTag(
            SliceKind kind,
            SliceMeaning meaning,
            CollectiveKind collective,
            @Nullable String label,
            LinkKind launchLink,
            boolean understood) {
        public static SliceTag of(SliceKind kind) {
            return of(kind, SliceMeaning.NONE, null);
        }

        public SliceTag linkedBy(LinkKind link) {
            return new SliceTag(kind, meaning, collective, label, link, understood);
        }

        public static SliceTag of(SliceKind kind, SliceMeaning meaning, @Nullable String label) {
            return new SliceTag(kind, meaning, CollectiveKind.NONE, label, LinkKind.LAUNCH, true);
        }
    }

    LaneTag tagLane(LaneKey key, LaneNames.Entry process, LaneNames.Entry thread);

    SliceTag tagSlice(LaneRole lane, SliceDescription facts);

    HostWork hostWorkOf(SliceDescription facts);

    /** Whether a kernel that was launched under the call of a collective can be that collective. */
    boolean mayCommunicate(String kernel);

    /** How many threads run the collectives of each group in a job without a device. */
    int workersPerGroup();

    /** The operator type of the kernels that mark gradients, which only a side table tells. */
    String gradientMarkerType();

    /** The operator type that a task's name gives away, for a task that no table describes. */
    @Nullable
    String operatorTypeIn(String name);
}
