/** What clearing did with payments to other banks, and month end. */
@NullMarked
package io.h2h.reconcile;

import org.jspecify.annotations.NullMarked;
