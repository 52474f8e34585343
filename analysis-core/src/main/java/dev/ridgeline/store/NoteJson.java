package dev.ridgeline.store;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.ridgeline.model.Note;
import dev.ridgeline.text.Message;
import dev.ridgeline.text.WarningCode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a note is stored: its code, its English {@code message}, and its {@code text} as a key followed by the arguments.
 * A note without a text, or with a key that this release lacks, is shown in its stored English.
 */
final class NoteJson {
    private NoteJson() {}

    static SimpleModule module() {
        return new SimpleModule()
                .addSerializer(Note.class, new JsonSerializer<>() {
                    @Override
                    public void serialize(Note note, JsonGenerator json, SerializerProvider provider)
                            throws IOException {
                        json.writeObject(
                                Map.of("code", note.code(), "message", note.message(), "text", toList(note.text())));
                    }
                })
                .addSerializer(Message.class, new JsonSerializer<>() {
                    @Override
                    public void serialize(Message text, JsonGenerator json, SerializerProvider provider)
                            throws IOException {
                        json.writeObject(Map.of("message", text.english(), "text", toList(text)));
                    }
                })
                .addDeserializer(Message.class, new JsonDeserializer<>() {
                    @Override
                    public Message deserialize(JsonParser json, DeserializationContext context) throws IOException {
                        return textOf(context.readTree(json));
                    }
                })
                .addDeserializer(Note.class, new JsonDeserializer<>() {
                    @Override
                    public Note deserialize(JsonParser json, DeserializationContext context) throws IOException {
                        return noteOf(context.readTree(json));
                    }
                });
    }

    private static List<Object> toList(Message text) {
        return Stream.concat(
                        Stream.of(text.key()),
                        text.arguments().stream().map(each -> each instanceof Message inner ? toList(inner) : each))
                .toList();
    }

    /** The first release stored a tuning run's fault as plain text. */
    private static Note noteOf(JsonNode stored) {
        return new Note(WarningCode.labelled(stored.path("code").asText()), textOf(stored));
    }

    private static Message textOf(JsonNode stored) {
        Message text = messageOf(stored.path("text"));
        return text.hasWords()
                ? text
                : Message.verbatim(
                        stored.isTextual()
                                ? stored.asText()
                                : stored.path("message").asText());
    }

    private static Message messageOf(JsonNode list) {
        return Message.of(
                list.path(0).asText(),
                list.valueStream()
                        .skip(1)
                        .map(each ->
                                each.isArray() ? messageOf(each) : each.isNumber() ? each.numberValue() : each.asText())
                        .toArray());
    }
}
