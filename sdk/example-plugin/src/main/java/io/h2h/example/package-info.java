/** A plugin for one partner, written against the public API alone. */
@NullMarked
package io.h2h.example;

import org.jspecify.annotations.NullMarked;
