package dev.ridgeline.capture.acl;

import com.sun.jna.Library;
import com.sun.jna.Pointer;
import org.jspecify.annotations.Nullable;

/** Ranges. With no stream they are the host's alone. */
public interface Mstx extends Library {
    long mstxRangeStartA(String message, @Nullable Pointer stream);

    void mstxRangeEnd(long id);
}
