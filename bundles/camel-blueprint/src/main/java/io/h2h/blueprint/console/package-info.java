/** The commands that list, stop and start routes. */
@NullMarked
package io.h2h.blueprint.console;

import org.jspecify.annotations.NullMarked;
