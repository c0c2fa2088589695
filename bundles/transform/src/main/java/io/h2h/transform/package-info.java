/** The step that picks a file's format, and what the readers share. */
@NullMarked
package io.h2h.transform;

import org.jspecify.annotations.NullMarked;
