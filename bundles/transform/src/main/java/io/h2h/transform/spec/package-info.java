/** Reads files of any layout by applying a transform to each record. */
@NullMarked
package io.h2h.transform.spec;

import org.jspecify.annotations.NullMarked;
