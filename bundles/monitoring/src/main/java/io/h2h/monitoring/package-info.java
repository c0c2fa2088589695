/** Prometheus metrics and health checks, on the operators' port. */
@NullMarked
package io.h2h.monitoring;

import org.jspecify.annotations.NullMarked;
