/** Finds steps and extensions as OSGi services, and lets their calls finish before their bundles stop. */
@NullMarked
package io.h2h.core.registry;

import org.jspecify.annotations.NullMarked;
