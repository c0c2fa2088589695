/** The SWIFT MT101 reader. */
@NullMarked
package io.h2h.mt101;

import org.jspecify.annotations.NullMarked;
