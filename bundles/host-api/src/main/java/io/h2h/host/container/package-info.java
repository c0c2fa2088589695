/** What a bundle must do because it lives in OSGi. */
@Version("1.0.0")
@NullMarked
package io.h2h.host.container;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
