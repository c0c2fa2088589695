/** Event channels of the type {@code rabbitmq}. */
@NullMarked
package io.h2h.rabbitmq;

import org.jspecify.annotations.NullMarked;
