/** Limits per payment, file and day, and the inquiry about accounts before posting. */
@NullMarked
package io.h2h.limits;

import org.jspecify.annotations.NullMarked;
