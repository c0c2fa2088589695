/** How files come in and reports go out. */
@Version("1.0.0")
@NullMarked
package io.h2h.host.http;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
