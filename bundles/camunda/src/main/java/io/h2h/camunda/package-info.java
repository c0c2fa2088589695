/** Hands review cases to a Camunda 7 engine, and brings its decisions back. */
@NullMarked
package io.h2h.camunda;

import org.jspecify.annotations.NullMarked;
