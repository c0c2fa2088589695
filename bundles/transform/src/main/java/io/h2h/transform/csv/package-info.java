/** Payments as rows of delimited text. */
@NullMarked
package io.h2h.transform.csv;

import org.jspecify.annotations.NullMarked;
