package dev.ridgeline.ui.support;

import dev.ridgeline.findings.Phrase;
import java.util.Locale;
import java.util.ResourceBundle;

/** The window's words, in the chosen language. */
public final class Messages {
    public static final String ENGLISH = "en";
    public static final String CHINESE = "zh";

    private static volatile ResourceBundle bundle = bundleOf(ENGLISH);

    private Messages() {}

    /** What is on show keeps its words, so the window is built again after this. */
    public static void use(String language) {
        bundle = bundleOf(language);
    }

    public static boolean isEnglish() {
        return !bundle.getLocale().getLanguage().equals(CHINESE);
    }

    public static String get(String key, Object... values) {
        return String.format(Locale.ROOT, bundle.getString(key), values);
    }

    /** The word for a constant, found under its type's and its own name. */
    public static String of(Enum<?> constant) {
        return get((constant.getDeclaringClass().getSimpleName() + "." + constant.name()).toLowerCase(Locale.ROOT));
    }

    /** Translates a word that the analysis gives in English, such as a table's heading. */
    public static String term(String english) {
        String key = keyOfTerm(english);
        return bundle.containsKey(key) ? bundle.getString(key) : english;
    }

    public static String of(Phrase phrase) {
        String key = "term.finding." + phrase.key();
        return bundle.containsKey(key) ? get(key, phrase.values().toArray()) : phrase.text();
    }

    static String keyOfTerm(String english) {
        return "term." + english.toLowerCase(Locale.ROOT).replaceAll("[^a-z]+", "_");
    }

    private static ResourceBundle bundleOf(String language) {
        return ResourceBundle.getBundle(
                "dev.ridgeline.ui.messages",
                Locale.forLanguageTag(language),
                ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES));
    }
}
