/** Finds files and payments, and sums up the day, from an index that follows the store a moment later. */
@NullMarked
package io.h2h.search;

import org.jspecify.annotations.NullMarked;
