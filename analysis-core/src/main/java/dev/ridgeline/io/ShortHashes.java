package dev.ridgeline.io;

import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** Short hashes, used as ids and fingerprints. */
public final class ShortHashes {
    private static final int BYTES = 10;

    private ShortHashes() {}

    /** The first 80 bits of the text's SHA-256. */
    public static String shortHex(String text) {
        return DigestUtils.sha256Hex(text).substring(0, 2 * BYTES);
    }

    public static boolean isShortHex(String text) {
        return text.length() == 2 * BYTES && text.chars().allMatch(HexFormat::isHexDigit);
    }
}
