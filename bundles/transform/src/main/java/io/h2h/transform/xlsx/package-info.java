/** Excel workbooks. */
@NullMarked
package io.h2h.transform.xlsx;

import org.jspecify.annotations.NullMarked;
