/** A private PostgreSQL cluster for sandboxes and tests. */
@NullMarked
package io.h2h.sandbox.postgres;

import org.jspecify.annotations.NullMarked;
