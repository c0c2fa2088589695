/** The commands of {@code h2h}. */
@NullMarked
package io.h2h.sandbox.cli;

import org.jspecify.annotations.NullMarked;
