package dev.ridgeline.model;

import static java.util.Objects.requireNonNull;

import dev.ridgeline.result.RidgelineException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts the platform's failures into words. */
public final class Failures {
    private Failures() {}

    /** Java's file exceptions often carry only a path; this says what happened to it. */
    public static String reason(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked) {
            return reason(requireNonNull(unchecked.getCause()));
        }
        if (failure instanceof AccessDeniedException denied) {
            return "permission denied on " + denied.getFile();
        }
        if (failure instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (failure instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is in the way";
        }
        String message = failure.getMessage();
        return message == null
                ? failure.getClass().getSimpleName()
                : message.lines().findFirst().orElse("");
    }

    /** For a file that the user has chosen. */
    public static RidgelineException cannotWrite(Path file, IOException failure) {
        String cause = failure instanceof NoSuchFileException
                ? "its folder does not exist"
                : failure instanceof AccessDeniedException ? "permission denied" : reason(failure);
        return new RidgelineException(
                "%s cannot be written (%s); choose another file.".formatted(file, cause), failure);
    }
}
