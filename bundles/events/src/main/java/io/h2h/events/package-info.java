/** Relays the outbox to event channels, and offers {@code event:publish}. */
@NullMarked
package io.h2h.events;

import org.jspecify.annotations.NullMarked;
