package dev.ridgeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.model.Lazy;
import dev.ridgeline.model.Note;
import dev.ridgeline.result.Warning;
import dev.ridgeline.text.Language;
import dev.ridgeline.text.Message;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.SystemUtils;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jspecify.annotations.Nullable;

/**
 * The command line's two streams, and the language that people read on them.
 *
 * @param onTerminal whether a person is watching standard error. Finding out takes time, so it is asked late
 */
public record Console(PrintWriter out, PrintWriter err, Supplier<Boolean> onTerminal, Language language) {
    public Console(PrintWriter out, PrintWriter err, boolean interactive) {
        this(out, err, () -> interactive, Language.EN);
    }

    /** A terminal gets its own encoding, and a file or a pipe gets UTF-8. */
    public static Console system() {
        Supplier<Boolean> outIsTerminal = new Lazy<>(() -> isTerminal(SystemStream.Output));
        Supplier<Boolean> errIsTerminal = new Lazy<>(() -> isTerminal(SystemStream.Error));
        Charset out = charsetOf("stdout", outIsTerminal);
        return new Console(
                writer(new StandardOutput(streamOf(FileDescriptor.out), out, outIsTerminal), out, false),
                writer(streamOf(FileDescriptor.err), charsetOf("stderr", errIsTerminal), true),
                errIsTerminal,
                Language.EN);
    }

    Console in(Language chosen) {
        return new Console(out, err, onTerminal, chosen);
    }

    boolean interactive() {
        return onTerminal.get();
    }

    String inWords(Message message) {
        return message.in(language);
    }

    void warn(Warning warning) {
        tell(Message.of("cli.warning", Note.from(warning)));
    }

    void error(Message message) {
        tell(Message.of("cli.error", message));
    }

    void tell(String key, @Nullable Object... arguments) {
        tell(Message.of(key, arguments));
    }

    void tell(Message line) {
        err.println(TextTableWriter.printable(inWords(line)));
        err.flush();
    }

    /**
     * JLine loads a native library and starts two programs. Java 17 sets a property for every terminal, so without it there
     * is no need to ask. With it there is, since users set it too.
     */
    private static boolean isTerminal(SystemStream stream) {
        String property = stream == SystemStream.Output ? "sun.stdout.encoding" : "sun.stderr.encoding";
        if (Runtime.version().feature() == 17 && !SystemUtils.IS_OS_WINDOWS && System.getProperty(property) == null) {
            return false;
        }
        return TerminalBuilder.builder().getProviders(null, new IllegalStateException()).stream()
                .limit(1)
                .anyMatch(provider -> provider.isSystemStream(stream));
    }

    /** Java 17 sets its property for a terminal only, and later ones set theirs always. */
    private static Charset charsetOf(String stream, Supplier<Boolean> isTerminal) {
        String name = System.getProperty(
                "sun." + stream + ".encoding", System.getProperty(stream + ".encoding", UTF_8.name()));
        return SystemUtils.IS_OS_WINDOWS || name.equals(UTF_8.name()) || !isTerminal.get()
                ? UTF_8
                : Charset.forName(name);
    }

    private static OutputStream streamOf(FileDescriptor stream) {
        try {
            return (SystemUtils.IS_OS_WINDOWS ? WindowsConsole.of(stream) : Optional.<OutputStream>empty())
                    .orElseGet(() -> new FileOutputStream(stream));
        } catch (IOException | LinkageError noNativeLibrary) {
            return new FileOutputStream(stream);
        }
    }

    private static PrintWriter writer(OutputStream stream, Charset charset, boolean flushLines) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(stream, charset)), flushLines);
    }
}
