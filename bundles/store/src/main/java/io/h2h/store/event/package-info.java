/** The outbox, from which events are relayed to brokers. */
@Version("1.0.0")
@NullMarked
package io.h2h.store.event;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
