package dev.ridgeline.read.ops;

import java.text.ParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the text of a Python value, and never evaluates it. Tuples and lists become lists, dicts maps, and all else text. */
final class PythonLiteral {
    private static final int DEEPEST = 32;

    private final String text;
    private int at;

    private PythonLiteral(String text) {
        this.text = text;
    }

    /** The text itself if it is no such value. */
    static Object parse(String text) {
        PythonLiteral reader = new PythonLiteral(text);
        try {
            Object value = reader.value(0);
            return reader.skipSpaces() == text.length() ? value : text;
        } catch (ParseException malformed) {
            return text;
        }
    }

    private Object value(int depth) throws ParseException {
        char first = peek();
        int bracket = "([{".indexOf(first);
        if (bracket < 0) {
            return first == '\'' || first == '"' ? quoted() : atom();
        }
        if (depth == DEEPEST) {
            throw new ParseException(text, at);
        }
        List<Object> items = new ArrayList<>();
        Map<Object, Object> entries = new LinkedHashMap<>();
        char closing = ")]}".charAt(bracket);
        for (at++; peek() != closing; ) {
            Object item = value(depth + 1);
            if (first == '{') {
                expect(':');
                entries.put(item, value(depth + 1));
            } else {
                items.add(item);
            }
            if (peek() != closing) {
                expect(',');
            }
        }
        at++;
        return first == '{' ? entries : items;
    }

    private String quoted() throws ParseException {
        char quote = text.charAt(at++);
        StringBuilder content = new StringBuilder();
        for (; at < text.length() && text.charAt(at) != quote; at++) {
            at += text.charAt(at) == '\\' && at + 1 < text.length() ? 1 : 0;
            content.append(text.charAt(at));
        }
        expect(quote);
        return content.toString();
    }

    /** It may be a call, as NumPy prints its numbers. */
    private String atom() throws ParseException {
        int start = at;
        for (int open = 0; at < text.length() && (open > 0 || ",:)]}".indexOf(text.charAt(at)) < 0); at++) {
            open += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
        }
        if (at == start) {
            throw new ParseException(text, at);
        }
        return text.substring(start, at).strip();
    }

    private void expect(char wanted) throws ParseException {
        if (peek() != wanted) {
            throw new ParseException(text, at);
        }
        at++;
    }

    private char peek() throws ParseException {
        if (skipSpaces() == text.length()) {
            throw new ParseException(text, at);
        }
        return text.charAt(at);
    }

    private int skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
