/** Writes status reports and hands them to the partner's channel. */
@NullMarked
package io.h2h.acknack;

import org.jspecify.annotations.NullMarked;
