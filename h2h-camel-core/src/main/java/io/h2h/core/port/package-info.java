/** Listening sockets, which belong to the host. */
@NullMarked
package io.h2h.core.port;

import org.jspecify.annotations.NullMarked;
