/** What a partner may ask of the gateway, on whichever channel. */
@Version("1.0.0")
@NullMarked
package io.h2h.host.partner;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
