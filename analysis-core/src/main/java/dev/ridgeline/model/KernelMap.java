package dev.ridgeline.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The user's word on which kernels communicate. {@link CollectiveKind#NONE} stands for computing. */
public record KernelMap(Map<String, CollectiveKind> kindOfKernel) {
    public static final KernelMap NONE = new KernelMap(Map.of());

    /** Null for a kernel that it does not speak of. */
    public @Nullable CollectiveKind kindOf(String kernel) {
        return NamePatterns.lookUp(kindOfKernel, kernel);
    }
}
