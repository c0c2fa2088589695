/** Sends payments to core banking, with the intent durable first and the number in doubt bounded. */
@NullMarked
package io.h2h.core.posting;

import org.jspecify.annotations.NullMarked;
