/** A steady flow of payment files, and the proof that each was answered truly and paid once. */
@NullMarked
package io.h2h.sandbox.traffic;

import org.jspecify.annotations.NullMarked;
