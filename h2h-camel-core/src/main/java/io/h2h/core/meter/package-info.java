/** Counts and times what the node does, at a cost that does not show beside a payment's. */
@NullMarked
package io.h2h.core.meter;

import org.jspecify.annotations.NullMarked;
