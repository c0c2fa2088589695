/** Payments, packed by group, and the state machine that keeps any from being posted twice. */
@Version("1.1.0")
@NullMarked
package io.h2h.store.payment;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
