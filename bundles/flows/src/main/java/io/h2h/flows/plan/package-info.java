/** Reads a flow as the operator wrote it, and refuses all that is not known to be safe and bounded. */
@NullMarked
package io.h2h.flows.plan;

import org.jspecify.annotations.NullMarked;
