/** Swaps bundles while files flow, and measures what the files notice. */
@NullMarked
package io.h2h.sandbox.soak;

import org.jspecify.annotations.NullMarked;
