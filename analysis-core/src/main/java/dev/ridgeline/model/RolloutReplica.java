package dev.ridgeline.model;

/** One of verl's rollout engines. Each counts its ranks from 0, and verl numbers them on from one replica to the next. */
public record RolloutReplica(int number, int size) {
    public int firstRank() {
        return number * size;
    }

    public CommunicationGroup renumbered(CommunicationGroup group) {
        return new CommunicationGroup(
                group.id(),
                group.name(),
                group.purpose(),
                group.ranks().stream().map(rank -> rank + firstRank()).toList());
    }
}
