package dev.ridgeline.ui.capture;

import dev.ridgeline.capture.machine.Threads;
import dev.ridgeline.capture.ssh.Prompts;
import dev.ridgeline.ui.support.Background;
import dev.ridgeline.ui.support.Messages;
import dev.ridgeline.ui.support.Sheets;
import dev.ridgeline.ui.support.Widgets;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Puts a login's questions to the window, one at a time, and has the asking thread wait. */
public final class WindowPrompts implements Prompts {
    /** @param host null if a secret is asked for; then the text is the question, and else the host's key */
    public record Question(@Nullable String host, String text, CompletableFuture<Optional<String>> answer) {
        @SuppressWarnings("FutureReturnValueIgnored")
        public void putOn(Sheets sheets) {
            Label words = Widgets.paragraph(host == null ? text : Messages.get("login.unknown", host, text));
            words.setPrefWidth(520);
            PasswordField secret = new PasswordField();
            secret.setId("sheet-secret");
            sheets.ask(
                    Messages.get("login.title"),
                    host == null ? new VBox(8, words, secret) : words,
                    host == null ? "login.send" : "login.trust",
                    () -> answer.complete(Optional.of(secret.getText())));
            secret.requestFocus();
            // A sheet hides before it acts, so a refusal must wait its turn.
            Subscription closing = sheets.displayProperty()
                    .subscribe(() -> Platform.runLater(() -> answer.complete(Optional.empty())));
            answer.whenComplete((given, failure) -> Platform.runLater(() -> {
                closing.unsubscribe();
                secret.clear();
            }));
        }
    }

    private final Background background;
    private final ObjectProperty<Optional<Question>> question = new SimpleObjectProperty<>(Optional.empty());

    WindowPrompts(Background background) {
        this.background = background;
    }

    public ObservableValue<Optional<Question>> question() {
        return question;
    }

    @Override
    public boolean trusts(String host, String fingerprint) {
        return ask(host, fingerprint).isPresent();
    }

    @Override
    public Optional<String> secret(String text) {
        return ask(null, text);
    }

    private synchronized Optional<String> ask(@Nullable String host, String text) {
        Question asked = new Question(host, text, new CompletableFuture<>());
        background.post(() -> question.set(Optional.of(asked)));
        try {
            return Threads.await(asked.answer, Duration.ofMinutes(5)).flatMap(answer -> answer);
        } finally {
            background.post(() -> question.set(Optional.empty()));
        }
    }
}
