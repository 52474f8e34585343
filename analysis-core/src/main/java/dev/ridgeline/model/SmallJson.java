package dev.ridgeline.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A small JSON document in which anything may be missing, with numbers kept as their text. Jackson's own tree would
 * add a quarter of a second to the start of every command.
 *
 * @param text a scalar's text; empty for anything else
 */
public record SmallJson(String text, Map<String, SmallJson> members, List<SmallJson> elements) {
    public static final SmallJson MISSING = new SmallJson("", Map.of(), List.of());

    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** {@link #MISSING} if the bytes are not JSON. */
    public static SmallJson parse(byte[] json) {
        try (JsonParser parser = JSON.createParser(json)) {
            return parser.nextToken() == null ? MISSING : read(parser);
        } catch (IOException malformed) {
            return MISSING;
        }
    }

    public SmallJson get(String name) {
        return members.getOrDefault(name, MISSING);
    }

    /** A whole number, quoted or not. */
    public @Nullable Long number() {
        try {
            return Long.valueOf(text.strip());
        } catch (NumberFormatException none) {
            return null;
        }
    }

    /** A small number that is not negative, such as a rank. */
    public @Nullable Integer index() {
        Long number = number();
        return number == null || number < 0 || number > Integer.MAX_VALUE ? null : number.intValue();
    }

    private static SmallJson read(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, SmallJson> members = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                members.put(name, read(parser));
            }
            return new SmallJson("", members, List.of());
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<SmallJson> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(read(parser));
            }
            return new SmallJson("", Map.of(), elements);
        }
        return parser.currentToken() == JsonToken.VALUE_NULL
                ? MISSING
                : new SmallJson(parser.getText(), Map.of(), List.of());
    }
}
