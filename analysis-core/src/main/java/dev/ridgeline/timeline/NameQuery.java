package dev.ridgeline.timeline;

import dev.ridgeline.io.Progress;
import dev.ridgeline.model.UserException;
import java.util.regex.Pattern;

/** What a search looks for in names. Letter case is ignored. */
public final class NameQuery {
    private static final int CHECK_MASK = (1 << 16) - 1;

    private final Pattern pattern;

    private NameQuery(Pattern pattern) {
        this.pattern = pattern;
    }

    public static NameQuery containing(String text) {
        return matching(Pattern.quote(text));
    }

    /** @throws PatternSyntaxException if it is no regular expression */
    public static NameQuery matching(String expression) {
        return new NameQuery(Pattern.compile(expression, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
    }

    boolean matches(String name, Progress progress) {
        try {
            return pattern.matcher(new CancellableText(name, progress)).find();
        } catch (StackOverflowError tooDeep) {
            throw new UserException("analysis.expression_too_complex", pattern, name.length());
        }
    }

    /** A careless expression can backtrack for hours, and only the text that it reads can stop it. */
    private static final class CancellableText implements CharSequence {
        private final String text;
        private final Progress progress;
        private int reads;

        CancellableText(String text, Progress progress) {
            this.text = text;
            this.progress = progress;
        }

        @Override
        public char charAt(int index) {
            if ((reads++ & CHECK_MASK) == 0) {
                progress.advance(0);
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int from, int to) {
            return text.subSequence(from, to);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
