/** Lines whose fields have fixed positions. */
@NullMarked
package io.h2h.transform.fixed;

import org.jspecify.annotations.NullMarked;
