package dev.ridgeline.text;

/** A warning, a failure or a result that can be shown in any language. */
public interface HasMessage {
    Message text();
}
