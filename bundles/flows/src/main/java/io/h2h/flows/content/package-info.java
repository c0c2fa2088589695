/** What messages hold, and the bounded ways to read, split and convert it. */
@NullMarked
package io.h2h.flows.content;

import org.jspecify.annotations.NullMarked;
