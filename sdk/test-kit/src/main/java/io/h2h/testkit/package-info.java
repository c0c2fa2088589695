/** Runs steps, formats and providers in a plain unit test. */
@NullMarked
package io.h2h.testkit;

import org.jspecify.annotations.NullMarked;
