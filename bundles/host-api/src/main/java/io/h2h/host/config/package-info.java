/** The configuration that operators apply, as the gateway's own bundles read it. */
@Version("1.1.0")
@NullMarked
package io.h2h.host.config;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
