/** The engines that run transforms, and the values that they take and give. */
@Version("1.0.0")
@NullMarked
package io.h2h.host.mapping;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
