/** Replaces one version of a Karaf feature by another while files flow. */
@NullMarked
package io.h2h.shell.upgrade;

import org.jspecify.annotations.NullMarked;
