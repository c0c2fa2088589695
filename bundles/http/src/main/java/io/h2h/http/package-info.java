/** The HTTP listener, and who may call it. */
@NullMarked
package io.h2h.http;

import org.jspecify.annotations.NullMarked;
