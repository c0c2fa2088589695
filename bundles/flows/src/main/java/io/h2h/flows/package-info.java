/** Camel routes as profile steps. */
@NullMarked
package io.h2h.flows;

import org.jspecify.annotations.NullMarked;
