/** Stand-ins for the host's services, for other bundles' tests. */
@NullMarked
package io.h2h.host.testing;

import org.jspecify.annotations.NullMarked;
