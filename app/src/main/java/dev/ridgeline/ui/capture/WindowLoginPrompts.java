package dev.ridgeline.ui.capture;

import dev.ridgeline.capture.machine.DaemonThreads;
import dev.ridgeline.capture.ssh.LoginPrompts;
import dev.ridgeline.text.Message;
import dev.ridgeline.ui.async.BackgroundExecutor;
import dev.ridgeline.ui.format.WindowText;
import dev.ridgeline.ui.widgets.Dialogs;
import dev.ridgeline.ui.widgets.Widgets;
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
public final class WindowLoginPrompts implements LoginPrompts {
    /** @param host null if a secret is asked for; then the text is the question, and else the host's key */
    public record LoginQuestion(@Nullable String host, String text, CompletableFuture<Optional<String>> answer) {
        @SuppressWarnings("FutureReturnValueIgnored")
        public void putOn(Dialogs dialogs) {
            Label words = Widgets.paragraph(host == null ? text : WindowText.get("login.unknown", host, text));
            words.setPrefWidth(520);
            PasswordField secret = new PasswordField();
            secret.setId("sheet-secret");
            dialogs.ask(
                    WindowText.get("login.title"),
                    host == null ? new VBox(8, words, secret) : words,
                    host == null ? "login.send" : "login.trust",
                    () -> answer.complete(Optional.of(secret.getText())));
            secret.requestFocus();
            // A dialog hides before it acts, so a refusal is posted after that.
            Subscription closing = dialogs.displayProperty()
                    .subscribe(() -> Platform.runLater(() -> answer.complete(Optional.empty())));
            answer.whenComplete((given, failure) -> Platform.runLater(() -> {
                closing.unsubscribe();
                secret.clear();
            }));
        }
    }

    private final BackgroundExecutor background;
    private final ObjectProperty<Optional<LoginQuestion>> question = new SimpleObjectProperty<>(Optional.empty());

    WindowLoginPrompts(BackgroundExecutor background) {
        this.background = background;
    }

    public ObservableValue<Optional<LoginQuestion>> question() {
        return question;
    }

    @Override
    public boolean trusts(String host, String fingerprint) {
        return ask(host, fingerprint).isPresent();
    }

    @Override
    public Optional<String> secret(Message text) {
        return ask(null, WindowText.of(text));
    }

    private synchronized Optional<String> ask(@Nullable String host, String text) {
        LoginQuestion asked = new LoginQuestion(host, text, new CompletableFuture<>());
        background.post(() -> question.set(Optional.of(asked)));
        try {
            return DaemonThreads.await(asked.answer, Duration.ofMinutes(5)).flatMap(answer -> answer);
        } finally {
            background.post(() -> question.set(Optional.empty()));
        }
    }
}
