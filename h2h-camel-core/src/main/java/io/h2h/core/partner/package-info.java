/** Answers partners who ask, and takes the files that they upload. */
@NullMarked
package io.h2h.core.partner;

import org.jspecify.annotations.NullMarked;
