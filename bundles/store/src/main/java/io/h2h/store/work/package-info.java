/** The durable queue from which nodes claim files. */
@Version("1.1.0")
@NullMarked
package io.h2h.store.work;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
