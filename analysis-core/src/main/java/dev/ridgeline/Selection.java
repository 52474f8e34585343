package dev.ridgeline;

import dev.ridgeline.analysis.run.RunAnalysis;
import dev.ridgeline.ingest.Reimport;
import dev.ridgeline.store.StoredRun;
import dev.ridgeline.store.Workspace;
import java.util.Collection;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run, or a part of it. Each {@code with} method returns a changed copy; an empty collection keeps all. */
public final class Selection {
    private final String run;
    private Set<String> captures = Set.of();
    private Set<Integer> ranks = Set.of();
    private Set<String> roles = Set.of();
    private Set<String> steps = Set.of();
    private @Nullable String graph;
    private boolean alignsClocks = true;

    private Selection(String run) {
        this.run = run;
    }

    public static Selection ofRun(String name) {
        return new Selection(name);
    }

    public String run() {
        return run;
    }

    public Selection withCaptures(Collection<String> ids) {
        return with(copy -> copy.captures = Set.copyOf(ids));
    }

    public Selection withRanks(Collection<Integer> chosen) {
        return with(copy -> copy.ranks = Set.copyOf(chosen));
    }

    public Selection withRoles(Collection<String> chosen) {
        return with(copy -> copy.roles = Set.copyOf(chosen));
    }

    public Selection withSteps(Collection<String> chosen) {
        return with(copy -> copy.steps = Set.copyOf(chosen));
    }

    /** Of a gradient tuning run with several graphs; null stands for the one that ran first. */
    public Selection withGraph(@Nullable String id) {
        return with(copy -> copy.graph = id);
    }

    /** By default the ranks are put on one clock; without that, every time is as it was recorded. */
    public Selection withClocksAligned(boolean aligned) {
        return with(copy -> copy.alignsClocks = aligned);
    }

    RunAnalysis in(Workspace workspace) {
        Reimport.outdatedCaptures(workspace, run);
        StoredRun stored = workspace.run(run);
        return RunAnalysis.of(alignsClocks ? stored : stored.unaligned())
                .narrowed(captures, ranks, roles, steps)
                .ofGraph(graph);
    }

    private Selection with(Consumer<Selection> change) {
        Selection copy = new Selection(run);
        copy.captures = captures;
        copy.ranks = ranks;
        copy.roles = roles;
        copy.steps = steps;
        copy.graph = graph;
        copy.alignsClocks = alignsClocks;
        change.accept(copy);
        return copy;
    }
}
