/** The gateway processes that have used this database. */
@Version("1.0.0")
@NullMarked
package io.h2h.store.node;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
