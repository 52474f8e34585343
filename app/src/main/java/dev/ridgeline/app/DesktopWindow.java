package dev.ridgeline.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ridgeline.cli.WindowOpener;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.WindowLauncher;
import dev.ridgeline.ui.shell.Preferences;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The one place from which the command line reaches JavaFX; none of it loads before {@link #show}. */
final class DesktopWindow implements WindowOpener {
    @Override
    public boolean hasDisplay() {
        String system = System.getProperty("os.name", "");
        return system.startsWith("Windows")
                || system.startsWith("Mac")
                || System.getProperty("glass.platform") != null
                || !requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty();
    }

    @Override
    public void show(Request request) {
        if (!hasDisplay()) {
            throw Unavailable.noDisplay(null);
        }
        startToolkit();
        Map<Preferences.Key, String> choices = new EnumMap<>(Preferences.Key.class);
        Optional.ofNullable(request.view()).ifPresent(view -> choices.put(Preferences.Key.VIEW, view.name()));
        Optional.ofNullable(request.theme()).ifPresent(theme -> choices.put(Preferences.Key.THEME, theme));
        Optional.ofNullable(request.language()).ifPresent(language -> choices.put(Preferences.Key.LANGUAGE, language));
        Optional.ofNullable(request.earlier()).ifPresent(run -> choices.put(Preferences.Key.EARLIER, run));
        choices.put(
                Preferences.Key.OP_RESULTS,
                request.opResults().stream().map(Path::toString).collect(Collectors.joining("\n")));
        Optional.ofNullable(request.encoding())
                .ifPresent(encoding -> choices.put(Preferences.Key.OP_RESULTS_ENCODING, encoding.name()));
        Optional.ofNullable(request.place()).ifPresent(place -> choices.put(Preferences.Key.PLACE, place.text()));
        Optional.ofNullable(request.toImport()).ifPresent(path -> choices.put(Preferences.Key.IMPORT, path.toString()));
        if (request.unaligned()) {
            choices.put(Preferences.Key.ALIGN_CLOCKS, "false");
        }
        WindowLauncher.show(
                request.workspace(), request.run(), choices, request.screenshot(), request.width(), request.height());
    }

    /** JavaFX prints stack traces of its own when it cannot load, so what it prints is held back until it has. */
    private static void startToolkit() {
        PrintStream err = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            WindowLauncher.startToolkit();
            err.print(printed.toString(UTF_8));
        } catch (UnsupportedOperationException noGtk) {
            throw Unavailable.noDisplay(noGtk);
        } catch (RuntimeException | LinkageError unloadable) {
            unloadable.addSuppressed(new IllegalStateException("JavaFX printed: " + printed.toString(UTF_8)));
            throw new Unavailable(
                    Message.of("cli.no_javafx", System.getProperty("os.name"), System.getProperty("os.arch")),
                    unloadable);
        } finally {
            System.setErr(err);
        }
    }
}
