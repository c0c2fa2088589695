/** A whole gateway in one folder: keys, PostgreSQL, the Finacle simulator and Karaf nodes. */
@NullMarked
package io.h2h.sandbox;

import org.jspecify.annotations.NullMarked;
