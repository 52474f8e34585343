package dev.ridgeline.model;

import dev.ridgeline.result.Warning;
import dev.ridgeline.text.HasMessage;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A warning that belongs to a capture or a result. */
public record Note(WarningCode kind, Message text) implements Warning, HasMessage {
    public static Note of(WarningCode kind, String key, @Nullable Object... arguments) {
        return new Note(kind, Message.of(key, arguments));
    }

    /** The offered API shows only the interface; this gets the code and the message back. */
    public static Note from(Warning warning) {
        return new Note(
                WarningCode.labelled(warning.code()),
                warning instanceof HasMessage worded ? worded.text() : Message.verbatim(warning.message()));
    }

    /** Those of the warnings that have one of the codes. */
    public static List<Warning> select(List<? extends Warning> warnings, WarningCode... codes) {
        return warnings.stream()
                .filter(warning -> List.of(codes).contains(from(warning).kind))
                .<Warning>map(warning -> warning)
                .toList();
    }

    public static List<Warning> reworded(List<? extends Warning> warnings, UnaryOperator<Message> wording) {
        return warnings.stream()
                .map(Note::from)
                .<Warning>map(note -> new Note(note.kind, wording.apply(note.text)))
                .toList();
    }

    @Override
    public String code() {
        return kind.label();
    }

    @Override
    public String message() {
        return text.english();
    }

    /** With each path and name in it changed. */
    public Note mapStrings(UnaryOperator<String> change) {
        return new Note(kind, text.mapStrings(change));
    }
}
