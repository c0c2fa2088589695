/** The languages of expressions, and the aggregation strategies. */
@NullMarked
package io.h2h.flows.language;

import org.jspecify.annotations.NullMarked;
