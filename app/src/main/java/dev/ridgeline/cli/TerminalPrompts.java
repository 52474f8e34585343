package dev.ridgeline.cli;

import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Asks on the terminal, also while the results go to a pipe. With no terminal, every answer is no. */
final class TerminalPrompts implements LoginPrompts {
    private final Console console;

    TerminalPrompts(Console console) {
        this.console = console;
    }

    @Override
    public boolean trusts(String host, String fingerprint) {
        return ask(Message.of("cli.trust_host", host, fingerprint), true)
                .filter(answer -> answer.strip().equalsIgnoreCase("yes"))
                .isPresent();
    }

    @Override
    public Optional<String> secret(Message question) {
        return ask(question, false);
    }

    private synchronized Optional<String> ask(Message question, boolean shown) {
        if (!console.interactive()) {
            return Optional.empty();
        }
        try (Terminal terminal = TerminalBuilder.builder()
                .systemOutput(TerminalBuilder.SystemOutput.SysErr)
                .dumb(false)
                .nativeSignals(false)
                .build()) {
            LineReader lines = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.BRACKETED_PASTE, false)
                    .build();
            // JLine reads a percent sign in a prompt as a pattern.
            return Optional.of(lines.readLine(
                    TextTableWriter.printable(console.inWords(question)).replace("%", "%%") + " ",
                    shown ? null : Character.valueOf('\0')));
        } catch (IOException | IllegalStateException | EndOfFileException | UserInterruptException noAnswer) {
            return Optional.empty();
        }
    }
}
