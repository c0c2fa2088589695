/** Duplicate keys: packed in the database, and indexed by each node for itself. */
@Version("1.0.0")
@NullMarked
package io.h2h.store.key;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
