/** Received files, their reports and their audit trail. */
@Version("1.1.0")
@NullMarked
package io.h2h.store.file;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
