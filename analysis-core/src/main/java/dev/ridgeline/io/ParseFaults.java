package dev.ridgeline.io;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DatabindException;
import dev.ridgeline.text.Message;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in the product's own words why a parser stopped. The parser's own message names its classes and options. */
public final class ParseFaults {
    /** Jackson's default for the depth of a document. */
    private static final int DEEPEST = 1_000;

    private ParseFaults() {}

    public static Message causeOf(JsonProcessingException fault) {
        String said = String.valueOf(fault.getOriginalMessage());
        if (fault instanceof StreamConstraintsException) {
            return said.contains("nesting") ? Message.of("read.too_deep", DEEPEST) : Message.of("read.too_long");
        } else if (fault instanceof JsonEOFException || said.contains("end-of-input")) {
            return Message.of("common.cut");
        } else if (said.contains("closing quote")) {
            return Message.of("read.open_quote");
        } else if (fault instanceof DatabindException) {
            return Message.of("read.wrong_value");
        }
        Matcher character = Pattern.compile("'(.{1,40}?)'").matcher(said);
        return character.find()
                ? Message.of("read.unexpected", character.group())
                : Message.of("read.unexpected_bytes");
    }

    /** With the line and column, if the parser knows them. */
    public static Message placeAndCauseOf(JsonProcessingException fault) {
        JsonLocation place = fault.getLocation();
        return place == null || place.getLineNr() < 1
                ? causeOf(fault)
                : Message.of("read.at_line", place.getLineNr(), place.getColumnNr(), causeOf(fault));
    }
}
