package dev.ridgeline.ui.shell;

import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.run.RunContents;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The views of a run, in the order of their tabs. */
public enum RunViewKind {
    OVERVIEW(Question.RUN),
    TIMELINE(Question.RUN),
    KERNELS(Question.TIME),
    IDLE(Question.TIME),
    ROLES(Question.TIME),
    RANKS(Question.WAITING),
    COMMUNICATION(Question.WAITING),
    GRADIENTS(Question.WAITING),
    MEMORY(Question.FIT),
    WHATIF(Question.GAIN),
    FUSION(Question.GAIN),
    COMPARE(Question.CHANGE),
    QUERY(Question.OTHER);

    /** What a group of views answers. */
    enum Question {
        RUN,
        TIME,
        WAITING,
        FIT,
        GAIN,
        CHANGE,
        OTHER
    }

    final Question question;

    RunViewKind(Question question) {
        this.question = question;
    }

    static RunViewKind named(String name) {
        return Arrays.stream(values())
                .filter(view -> view.name().equals(name))
                .findFirst()
                .orElse(OVERVIEW);
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What it answers, in a sentence. */
    String purpose() {
        return WindowText.get("purpose." + word());
    }

    /** Why the run cannot fill it, and what to record; empty if it can. */
    Optional<String> lackIn(RunContents run, int ranks, int otherRuns) {
        String lacking = ranks == 0 && this != OVERVIEW
                ? "timelines"
                : switch (this) {
                    case OVERVIEW, TIMELINE, QUERY -> "";
                    case KERNELS, IDLE, WHATIF -> run.hasKernels() ? "" : "kernels";
                    case ROLES -> run.hasRoles() ? "" : "roles";
                    case RANKS -> ranks > 1 ? "" : "ranks";
                    case COMMUNICATION -> run.hasCollectives() ? "" : "collectives";
                    case GRADIENTS -> run.hasBackward() ? "" : "backward";
                    case MEMORY -> run.hasMemory() ? "" : "memory";
                    case FUSION -> run.hasGradientTraffic() ? "" : "gradients";
                    case COMPARE -> otherRuns > 0 ? "" : "runs";
                };
        return lacking.isEmpty() ? Optional.empty() : Optional.of(WindowText.get("lacks." + lacking));
    }
}
