package dev.ridgeline.read.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.IOException;

/** Jackson's byte parser, made to say where a value lies, so that no value has to become a String. */
final class OffsetJsonParser extends UTF8StreamJsonParser {
    static final int MAX_NESTING = 200;

    private static final Factory FACTORY = new Factory();

    private OffsetJsonParser(
            IOContext context, int features, ByteQuadsCanonicalizer names, byte[] bytes, int from, int to) {
        super(context, features, null, null, names, bytes, from, to, 0, false);
    }

    /** A parser that takes itself to be inside an array, at its first element. The byte before must exist. */
    static OffsetJsonParser insideArray(byte[] bytes, int from, int to) throws IOException {
        byte saved = bytes[from - 1];
        bytes[from - 1] = '[';
        OffsetJsonParser parser = FACTORY.over(bytes, from - 1, to);
        parser.nextToken();
        bytes[from - 1] = saved;
        return parser;
    }

    /** The offset of the next byte to be read. */
    int position() {
        return _inputPtr;
    }

    /** Where the current value starts; for a string, inside its quote. */
    int valueStart(JsonToken token) {
        if (token == JsonToken.VALUE_STRING) {
            return _inputPtr;
        }
        int start = _inputPtr - 1;
        while (!token.isStructStart() && _inputBuffer[start - 1] > ' ' && _inputBuffer[start - 1] != ':') {
            start--;
        }
        return start;
    }

    /** Passes over the current value and returns its end; for a string, the closing quote. */
    int skipValue(JsonToken token) throws IOException {
        if (token == JsonToken.VALUE_STRING) {
            _skipString();
            return _inputPtr - 1;
        }
        skipChildren();
        return _inputPtr;
    }

    private static final class Factory extends JsonFactory {
        Factory() {
            super(new JsonFactoryBuilder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    // A parser reads one event, and would copy the table of all names for each new one.
                    .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .build()));
        }

        OffsetJsonParser over(byte[] bytes, int from, int to) {
            return new OffsetJsonParser(
                    _createContext(ContentReference.unknown(), true),
                    _parserFeatures,
                    _byteSymbolCanonicalizer.makeChildOrPlaceholder(_factoryFeatures),
                    bytes,
                    from,
                    to);
        }
    }
}
