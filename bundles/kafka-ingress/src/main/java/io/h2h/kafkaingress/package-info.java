/** Files and payments from Kafka. */
@NullMarked
package io.h2h.kafkaingress;

import org.jspecify.annotations.NullMarked;
