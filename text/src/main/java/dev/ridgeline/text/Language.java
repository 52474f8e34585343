package dev.ridgeline.text;

import java.util.Locale;

/** The languages that the product speaks, by their ISO 639 codes. */
public enum Language {
    EN,
    ZH;

    /** English for any other code. */
    public static Language of(String code) {
        return code.equalsIgnoreCase(ZH.name()) ? ZH : EN;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }
}
