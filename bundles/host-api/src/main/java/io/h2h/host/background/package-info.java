/** Work that a bundle does by itself for as long as it is active. */
@Version("1.0.0")
@NullMarked
package io.h2h.host.background;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
