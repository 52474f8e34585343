package dev.ridgeline.cli;

import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.export.table.TextTableWriter;
import dev.ridgeline.text.Message;
import java.io.IOException;
import java.util.Optional;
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
            terminal.echo(shown);
            console.err().print(TextTableWriter.printable(console.inWords(question)) + " ");
            console.err().flush();
            StringBuilder answer = new StringBuilder();
            for (int next = terminal.reader().read();
                    next != '\n' && next != '\r';
                    next = terminal.reader().read()) {
                if (next < 0) {
                    return Optional.empty();
                }
                answer.append((char) next);
            }
            if (!shown) {
                console.tell(Message.EMPTY);
            }
            return Optional.of(answer.toString());
        } catch (IOException | IllegalStateException noTerminal) {
            return Optional.empty();
        }
    }
}
