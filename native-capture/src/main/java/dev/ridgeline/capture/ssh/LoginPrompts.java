package dev.ridgeline.capture.ssh;

import dev.ridgeline.text.Message;
import java.util.Optional;

/** What logging in may have to ask of a person. Any thread may ask, and waits for the answer. */
public interface LoginPrompts {
    /** Trusts no new host and knows no secret. */
    LoginPrompts NOBODY = new LoginPrompts() {
        @Override
        public boolean trusts(String host, String fingerprint) {
            return false;
        }

        @Override
        public Optional<String> secret(Message question) {
            return Optional.empty();
        }
    };

    boolean trusts(String host, String fingerprint);

    /** Empty if the person declines. */
    Optional<String> secret(Message question);
}
