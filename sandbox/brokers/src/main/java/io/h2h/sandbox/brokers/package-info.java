/** Real message brokers on loopback ports, each in a folder of its own. */
@NullMarked
package io.h2h.sandbox.brokers;

import org.jspecify.annotations.NullMarked;
