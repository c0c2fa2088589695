/** What the gateway's own steps know beyond a plugin's view. */
@Version("1.1.0")
@NullMarked
package io.h2h.host.step;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
