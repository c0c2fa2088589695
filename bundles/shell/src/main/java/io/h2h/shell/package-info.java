/** The {@code h2h:} commands of the Karaf console. Karaf needs commands and completers to be public. */
@NullMarked
package io.h2h.shell;

import org.jspecify.annotations.NullMarked;
