/** The limits on Camel's patterns, their durable repositories, and the patterns that Camel cannot run as a flow needs. */
@NullMarked
package io.h2h.flows.pattern;

import org.jspecify.annotations.NullMarked;
