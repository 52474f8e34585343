package dev.ridgeline.dialect;

import dev.ridgeline.model.SliceMeaning;
import java.util.List;
import java.util.Locale;

/** The kernels that give away a part of a language model, on NPUs and GPUs. */
final class ModelKernelNames {
    /** A GPU kernel's template arguments can go on for pages. */
    private static final int LOOKED_AT = 200;

    private static final List<String> DECODE =
            List.of("increflashattention", "pagedattention", "batchdecode", "flashfwdsplitkv");
    private static final List<String> PREFILL = List.of(
            "promptflashattention", "flashattentionscore", "unpadflashattention", "batchprefill", "flashfwdkernel");
    private static final List<String> EXPERTS = List.of(
            "groupedmatmul", "groupedgemm", "groupgemm", "groupedmm", "fusedmoe", "moetoken", "moeinit", "moefinalize");
    private static final List<String> TOKEN_CHOICE = List.of("argmax", "multinomial");

    private ModelKernelNames() {}

    static SliceMeaning meaningOf(String kernel) {
        String name = kernel.substring(0, Math.min(LOOKED_AT, kernel.length()))
                .toLowerCase(Locale.ROOT)
                .replace("_", "");
        if (DECODE.stream().anyMatch(name::contains)) {
            return SliceMeaning.DECODE_ATTENTION;
        } else if (PREFILL.stream().anyMatch(name::contains)) {
            return SliceMeaning.SEQUENCE_ATTENTION;
        } else if (EXPERTS.stream().anyMatch(name::contains)) {
            return SliceMeaning.EXPERT_KERNEL;
        }
        // Max pooling has a variant "with argmax".
        return TOKEN_CHOICE.stream().anyMatch(name::contains) && !name.contains("pool")
                ? SliceMeaning.TOKEN_CHOICE
                : SliceMeaning.NONE;
    }
}
