/** Timed runs through a real node, with every result checked. */
@NullMarked
package io.h2h.sandbox.bench;

import org.jspecify.annotations.NullMarked;
