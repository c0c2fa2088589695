/** Values as people write them. */
@Version("1.1.0")
@NullMarked
package io.h2h.host.text;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
