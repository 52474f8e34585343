package dev.ridgeline.io;

import dev.ridgeline.model.UserException;
import dev.ridgeline.result.RidgelineException;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Errors about a file that the user has chosen for output. */
public final class OutputErrors {
    private OutputErrors() {}

    public static RidgelineException cannotWrite(Path file, IOException failure) {
        Message cause = failure instanceof NoSuchFileException
                ? Message.of("common.write_no_folder")
                : failure instanceof AccessDeniedException
                        ? Message.of("common.no_permission")
                        : Message.reason(failure);
        return new UserException("common.write_failed", file, cause, failure);
    }
}
