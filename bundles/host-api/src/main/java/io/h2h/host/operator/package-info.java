/** The services behind the console's commands. */
@Version("1.1.0")
@NullMarked
package io.h2h.host.operator;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
