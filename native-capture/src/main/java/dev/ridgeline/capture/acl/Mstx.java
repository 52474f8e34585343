package dev.ridgeline.capture.acl;

import com.sun.jna.Library;
import org.jspecify.annotations.Nullable;
import com.sun.jna.Pointer;

/** Ranges. With no stream they are the host's alone. */
public interface Mstx extends Library {
    long mstxRangeStartA(String message, @Nullable Pointer stream);

    void mstxRangeEnd(long id);
}
