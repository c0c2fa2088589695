/** Checks a node against the page on production. */
@NullMarked
package io.h2h.doctor;

import org.jspecify.annotations.NullMarked;
