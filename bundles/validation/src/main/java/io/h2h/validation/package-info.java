/** Checks of a file as a whole, and of each payment in it. */
@NullMarked
package io.h2h.validation;

import org.jspecify.annotations.NullMarked;
