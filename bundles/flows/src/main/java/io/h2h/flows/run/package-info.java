/** One call of a flow, and the way of each payment or file through it. */
@NullMarked
package io.h2h.flows.run;

import org.jspecify.annotations.NullMarked;
