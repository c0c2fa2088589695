/** The NACHA reader. */
@NullMarked
package io.h2h.nacha;

import org.jspecify.annotations.NullMarked;
