/** Operators' choices among the versions of steps. */
@Version("1.1.0")
@NullMarked
package io.h2h.store.version;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
