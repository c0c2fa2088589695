/** The database, as every bundle that owns a table uses it. */
@Version("1.1.0")
@NullMarked
package io.h2h.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
