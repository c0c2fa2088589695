/** Posting to a core banking system. */
@Version("1.1.0")
@NullMarked
package io.h2h.api.banking;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
