/** Reading a file format into payments. */
@Version("1.0.0")
@NullMarked
package io.h2h.api.format;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
