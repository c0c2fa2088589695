/** Newer versions of the distribution's bundles, and the ways to put them in and take them out. */
@NullMarked
package io.h2h.sandbox.swap;

import org.jspecify.annotations.NullMarked;
