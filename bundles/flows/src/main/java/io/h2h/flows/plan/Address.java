package io.h2h.flows.plan;

import java.net.URI;

/** An endpoint that a flow may use. */
public sealed interface Address {
    /** Another route of the same flow. */
    record Direct(String route) implements Address {}

    record Http(Host host, URI url) implements Address {}

    /** The action is {@code amend}, {@code hold} or {@code reject}; the reason may be empty. */
    record OnPayment(String action, String reason) implements Address {}

    /** The action is {@code file}, {@code append} or {@code skip}. */
    record ToIntake(String action) implements Address {}

    record Publish(String eventCode) implements Address {}

    record Validator(String schema) implements Address {}
}
