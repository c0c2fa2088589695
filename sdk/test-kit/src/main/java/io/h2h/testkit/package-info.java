/** Runs steps and formats in a plain unit test. */
@NullMarked
package io.h2h.testkit;

import org.jspecify.annotations.NullMarked;
