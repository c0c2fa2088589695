/** A subset of Camel's Blueprint namespace, whose routes join the host's one context. */
@NullMarked
package io.h2h.blueprint;

import org.jspecify.annotations.NullMarked;
