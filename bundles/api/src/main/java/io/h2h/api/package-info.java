/** Payments, problems and the names that every step shares. */
@Version("1.1.0")
@NullMarked
package io.h2h.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
