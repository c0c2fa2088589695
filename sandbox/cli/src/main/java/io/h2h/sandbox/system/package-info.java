/** Programs, folders and waiting. */
@NullMarked
package io.h2h.sandbox.system;

import org.jspecify.annotations.NullMarked;
