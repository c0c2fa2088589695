/** The audit chain, the record of bundles, evidence and retention. */
@NullMarked
package io.h2h.audit;

import org.jspecify.annotations.NullMarked;
