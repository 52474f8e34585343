package dev.ridgeline.capture.ssh;

import java.util.Optional;

/** What logging in may have to ask of a person. Any thread may ask, and waits for the answer. */
public interface Prompts {
    /** Trusts no new host and knows no secret. */
    Prompts NOBODY = new Prompts() {
        @Override
        public boolean trusts(String host, String fingerprint) {
            return false;
        }

        @Override
        public Optional<String> secret(String question) {
            return Optional.empty();
        }
    };

    boolean trusts(String host, String fingerprint);

    /** Empty if the person declines. */
    Optional<String> secret(String question);
}
