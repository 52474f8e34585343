package dev.ridgeline;

import dev.ridgeline.analysis.RunAnalysis;
import dev.ridgeline.store.Workspace;
import java.util.Collection;
import java.util.Set;

/** A run, or a part of it. Each {@code with} method returns a narrower copy; an empty collection keeps all. */
public final class Selection {
    private final String run;
    private final Set<String> captures;
    private final Set<Integer> ranks;
    private final Set<String> roles;
    private final Set<String> steps;

    private Selection(
            String run,
            Collection<String> captures,
            Collection<Integer> ranks,
            Collection<String> roles,
            Collection<String> steps) {
        this.run = run;
        this.captures = Set.copyOf(captures);
        this.ranks = Set.copyOf(ranks);
        this.roles = Set.copyOf(roles);
        this.steps = Set.copyOf(steps);
    }

    public static Selection ofRun(String name) {
        return new Selection(name, Set.of(), Set.of(), Set.of(), Set.of());
    }

    public String run() {
        return run;
    }

    public Set<String> captures() {
        return captures;
    }

    public Set<Integer> ranks() {
        return ranks;
    }

    public Set<String> roles() {
        return roles;
    }

    public Set<String> steps() {
        return steps;
    }

    public Selection withCaptures(Collection<String> ids) {
        return new Selection(run, ids, ranks, roles, steps);
    }

    public Selection withRanks(Collection<Integer> chosen) {
        return new Selection(run, captures, chosen, roles, steps);
    }

    public Selection withRoles(Collection<String> chosen) {
        return new Selection(run, captures, ranks, chosen, steps);
    }

    public Selection withSteps(Collection<String> chosen) {
        return new Selection(run, captures, ranks, roles, chosen);
    }

    RunAnalysis in(Workspace workspace) {
        return RunAnalysis.of(workspace.run(run)).narrowed(captures, ranks, roles, steps);
    }
}
