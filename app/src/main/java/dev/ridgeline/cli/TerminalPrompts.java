package dev.ridgeline.cli;

import dev.ridgeline.capture.ssh.Prompts;
import dev.ridgeline.export.TextTables;
import java.io.IOException;
import java.util.Optional;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Asks on the terminal, also while the results go to a pipe. With no terminal, every answer is no. */
final class TerminalPrompts implements Prompts {
    private final Console console;

    TerminalPrompts(Console console) {
        this.console = console;
    }

    @Override
    public boolean trusts(String host, String fingerprint) {
        return ask("The host %s is not known. Its key is %s. Trust it (yes/no)?".formatted(host, fingerprint), true)
                .filter(answer -> answer.strip().equalsIgnoreCase("yes"))
                .isPresent();
    }

    @Override
    public Optional<String> secret(String question) {
        return ask(question, false);
    }

    private synchronized Optional<String> ask(String question, boolean shown) {
        if (!console.interactive()) {
            return Optional.empty();
        }
        try (Terminal terminal = TerminalBuilder.builder()
                .systemOutput(TerminalBuilder.SystemOutput.SysErr)
                .dumb(false)
                .nativeSignals(false)
                .build()) {
            terminal.echo(shown);
            console.err().print(TextTables.printable(question) + " ");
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
                console.tell("");
            }
            return Optional.of(answer.toString());
        } catch (IOException | IllegalStateException noTerminal) {
            return Optional.empty();
        }
    }
}
