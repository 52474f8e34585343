package dev.ridgeline.ui.theme;

import dev.ridgeline.model.CollectiveKind;
import java.util.List;
import javafx.scene.paint.Color;

/** The colours of all that is drawn. Those with a meaning come from the Okabe-Ito set, and differ without red-green vision. */
public enum Palette {
    BACKGROUND(0xFFFFFF, 0x0D1117),
    RANK_BAND(0xEAEEF2, 0x21262D),
    GROUP_BAND(0xF6F8FA, 0x161B22),
    RULE(0xD8DEE4, 0x30363D),
    TEXT(0x1F2328, 0xE6EDF3),
    MUTED(0x656D76, 0x9198A1),
    ACCENT(0x0969DA, 0x58A6FF),
    MARKER(0x8250DF, 0xBC8CFF),

    COMPUTE(0x0072B2, 0x1F82C0),
    FORWARD(0x56B4E9, 0x6CBDEB),
    OPTIMIZER(0xCC79A7, 0xCC79A7),
    HIDDEN(0x009E73, 0x1AAE85),
    EXPOSED(0xD55E00, 0xE06C14),
    WAITING(0xF6D58F, 0x7D6325),
    WAITING_STRIPE(0xDDAA44, 0xAD8932),
    IDLE(0xC9CFD6, 0x484F58),

    // The kinds of collective.
    ALL_REDUCE(0x5FB8B0, 0x2A8C84),
    REDUCE_SCATTER(0x7E6BC4, 0x6F5DB8),
    ALL_GATHER(0xB5C95A, 0x6F8226),
    ALL_TO_ALL(0xE58FB8, 0xA8487A),
    POINT_TO_POINT(0x8C6D4F, 0x96754F),
    OTHER_COLLECTIVE(0x8A94A3, 0x6B7687),
    // Soft colours for names, which mean nothing.
    SKY(0xA9C4E8, 0x3E5A80),
    LAVENDER(0xB9B2E3, 0x554E85),
    TEAL(0x9FD3D6, 0x32676B),
    MOSS(0xC5D6A0, 0x566838),
    ROSE(0xE3B9CF, 0x7A4A63),
    SAND(0xD9C7A8, 0x6E5C3E),
    SAGE(0xB0C9BC, 0x435F51),
    LILAC(0xCDB5DF, 0x654A7A),
    STEEL(0x9EBBD0, 0x3A566B),
    CLAY(0xE2BFB3, 0x7A5246);

    private static final Palette[] ALL = values();
    private static final List<String> USUAL_ROLES = List.of(
            "rollout_generate",
            "critic_update",
            "ref_compute_log_prob",
            "actor_compute_log_prob",
            "actor_update",
            "compute_rm_score",
            "compute_values",
            "train_batch",
            "forward_backward");
    private static final int OPAQUE = 0xFF000000;

    private final int light;
    private final int dark;

    Palette(int light, int dark) {
        this.light = OPAQUE | light;
        this.dark = OPAQUE | dark;
    }

    /** The same on every rank. */
    public static Palette ofName(String name) {
        return ALL[SKY.ordinal() + Math.floorMod((name.hashCode() * 0x9E3779B1) >> 8, ALL.length - SKY.ordinal())];
    }

    /** The usual roles never share a colour. */
    public static Palette ofRole(String role) {
        int place = USUAL_ROLES.indexOf(role);
        return place < 0 ? ofName(role) : ALL[SKY.ordinal() + place];
    }

    public static Palette of(CollectiveKind kind) {
        return switch (kind) {
            case ALL_REDUCE -> ALL_REDUCE;
            case REDUCE_SCATTER -> REDUCE_SCATTER;
            case ALL_GATHER -> ALL_GATHER;
            case ALL_TO_ALL -> ALL_TO_ALL;
            default -> kind.isPointToPoint() ? POINT_TO_POINT : OTHER_COLLECTIVE;
        };
    }

    /** Black or white, whichever reads better on the colour. */
    public static int textOn(int argb) {
        int brightness = (argb >> 16 & 0xFF) * 299 + (argb >> 8 & 0xFF) * 587 + (argb & 0xFF) * 114;
        return brightness < 140_000 ? 0xFFFFFFFF : TEXT.light;
    }

    public static Color paint(int argb) {
        return Color.rgb(argb >> 16 & 0xFF, argb >> 8 & 0xFF, argb & 0xFF);
    }

    public int argb() {
        return Theme.isDark() ? dark : light;
    }

    public Color paint() {
        return paint(argb());
    }

    public Color paint(double opacity) {
        return paint().deriveColor(0, 1, 1, opacity);
    }
}
