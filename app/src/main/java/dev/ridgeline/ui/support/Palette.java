package dev.ridgeline.ui.support;

import javafx.scene.paint.Color;

/** The colours, as ARGB. Those with a meaning come from the Okabe-Ito set, and differ without red-green vision. */
public final class Palette {
    public static final int BACKGROUND = 0xFFFFFFFF;
    public static final int RANK_BAND = 0xFFE6EAEF;
    public static final int GROUP_BAND = 0xFFF6F8FA;
    public static final int RULE = 0xFFD8DEE4;
    public static final int TEXT = 0xFF1F2328;
    public static final int MUTED_TEXT = 0xFF656D76;
    public static final int SELECTION = 0xFF0B0F14;

    public static final int COMPUTE = 0xFF0072B2;
    public static final int FORWARD = 0xFF56B4E9;
    public static final int OPTIMIZER = 0xFFCC79A7;
    public static final int HIDDEN = 0xFF009E73;
    public static final int EXPOSED = 0xFFD55E00;
    public static final int WAITING = 0xFFF6D58F;
    public static final int WAITING_STRIPE = 0xFFDDAA44;
    public static final int IDLE = 0xFFC9CFD6;

    /** Soft colours for names, apart from those that have a meaning. */
    private static final int[] BY_NAME = {
        0xFFA9C4E8,
        0xFFB9B2E3,
        0xFF9FD3D6,
        0xFFC5D6A0,
        0xFFE3B9CF,
        0xFFD9C7A8,
        0xFFB0C9BC,
        0xFFCDB5DF,
        0xFF9EBBD0,
        0xFFE2BFB3
    };

    private Palette() {}

    /** The same on every rank. */
    public static int ofName(String name) {
        return BY_NAME[Math.floorMod((name.hashCode() * 0x9E3779B1) >> 8, BY_NAME.length)];
    }

    /** Black or white, whichever reads better on the colour. */
    public static int textOn(int color) {
        int brightness = (color >> 16 & 0xFF) * 299 + (color >> 8 & 0xFF) * 587 + (color & 0xFF) * 114;
        return brightness < 135_000 ? 0xFFFFFFFF : TEXT;
    }

    public static Color paint(int color) {
        return Color.rgb(color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF);
    }
}
