/** Cut-off times and banking days. */
@NullMarked
package io.h2h.calendar;

import org.jspecify.annotations.NullMarked;
