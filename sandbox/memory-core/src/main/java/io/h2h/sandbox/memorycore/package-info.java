/** A core that costs next to nothing, so that a benchmark measures the gateway. It moves no money. */
@NullMarked
package io.h2h.sandbox.memorycore;

import org.jspecify.annotations.NullMarked;
