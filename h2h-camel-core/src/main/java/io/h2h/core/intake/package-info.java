/** From a file's stored bytes to committed payments, in one streaming pass. */
@NullMarked
package io.h2h.core.intake;

import org.jspecify.annotations.NullMarked;
