/** Event channels of the type {@code kafka}. */
@NullMarked
package io.h2h.kafka;

import org.jspecify.annotations.NullMarked;
