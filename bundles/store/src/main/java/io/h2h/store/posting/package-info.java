/** What all nodes must agree on before any posts: pauses, the circuit breaker, and the core's connections. */
@Version("1.0.0")
@NullMarked
package io.h2h.store.posting;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
