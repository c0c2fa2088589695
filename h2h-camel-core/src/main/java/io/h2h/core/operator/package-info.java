/** Answers operators' questions. */
@NullMarked
package io.h2h.core.operator;

import org.jspecify.annotations.NullMarked;
