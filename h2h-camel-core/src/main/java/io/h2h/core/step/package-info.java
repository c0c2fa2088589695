/** Runs a profile's steps for one phase of one file. */
@NullMarked
package io.h2h.core.step;

import org.jspecify.annotations.NullMarked;
