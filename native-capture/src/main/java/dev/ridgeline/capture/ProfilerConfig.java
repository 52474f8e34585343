package dev.ridgeline.capture;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link RoleProfiler} records. Each {@code with} method returns a changed copy. */
public final class ProfilerConfig {
    /** How much is recorded of each task. */
    public enum Level {
        /** No tasks; ranges only. */
        NONE,
        /** Times. */
        LEVEL0,
        /** Also shapes, communication and pipe utilization. */
        LEVEL1,
        /** Also runtime calls and AI CPU work. */
        LEVEL2
    }

    /** What is recorded beside the ranges. */
    public enum Content {
        NPU,
        CPU,
        MEMORY
    }

    final Path savePath;
    boolean enabled = true;

    @Nullable
    Set<Integer> ranks;

    boolean discrete;
    Level level = Level.LEVEL1;
    Set<Content> contents = Set.of(Content.NPU, Content.CPU);
    boolean analysis = true;
    int device;

    private ProfilerConfig(Path savePath) {
        this.savePath = savePath;
    }

    /** Enabled on all ranks and device 0: the whole step at level 1, NPU and CPU, exported when it stops. */
    public static ProfilerConfig savingTo(Path folder) {
        return new ProfilerConfig(folder.toAbsolutePath());
    }

    public ProfilerConfig withEnabled(boolean value) {
        return changed(copy -> copy.enabled = value);
    }

    /** Only these ranks record. */
    public ProfilerConfig withRanks(Collection<Integer> value) {
        return changed(copy -> copy.ranks = Set.copyOf(value));
    }

    /** One capture for each role's call, in a folder of the role's name, in place of one for the step. */
    public ProfilerConfig withDiscrete(boolean value) {
        return changed(copy -> copy.discrete = value);
    }

    public ProfilerConfig withLevel(Level value) {
        return changed(copy -> copy.level = value);
    }

    public ProfilerConfig withContents(Collection<Content> value) {
        return changed(copy -> copy.contents = Set.copyOf(value));
    }

    /** Whether stopping waits for msprof to export the capture. If not, it stays raw for {@code ridgeline capture parse}. */
    public ProfilerConfig withAnalysis(boolean value) {
        return changed(copy -> copy.analysis = value);
    }

    /** The device that this process works on, as it numbers them. */
    public ProfilerConfig withDevice(int value) {
        return changed(copy -> copy.device = value);
    }

    private ProfilerConfig changed(Consumer<ProfilerConfig> change) {
        ProfilerConfig copy = new ProfilerConfig(savePath);
        copy.enabled = enabled;
        copy.ranks = ranks;
        copy.discrete = discrete;
        copy.level = level;
        copy.contents = contents;
        copy.analysis = analysis;
        copy.device = device;
        change.accept(copy);
        return copy;
    }
}
