package dev.ridgeline.cli;

import dev.ridgeline.fusion.targets.Framework;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.Stream;

/** What {@code --target} takes. */
final class TargetNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
        return Stream.concat(Arrays.stream(Framework.values()).map(Framework::label), Stream.of("bank"))
                .iterator();
    }
}
