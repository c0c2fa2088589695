/** Puts the host together. */
@NullMarked
package io.h2h.core;

import org.jspecify.annotations.NullMarked;
