/** Steps that keep state or call outside, run once the file is proven and before any of it is posted. */
@NullMarked
package io.h2h.core.screening;

import org.jspecify.annotations.NullMarked;
