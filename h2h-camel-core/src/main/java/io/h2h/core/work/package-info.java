/** Claims due work, sends it down the routes, and decides what a failure means. */
@NullMarked
package io.h2h.core.work;

import org.jspecify.annotations.NullMarked;
