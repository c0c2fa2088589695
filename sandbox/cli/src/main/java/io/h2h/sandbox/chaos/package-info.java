/** Faults under load on two nodes, and the proof that no payment suffered. */
@NullMarked
package io.h2h.sandbox.chaos;

import org.jspecify.annotations.NullMarked;
