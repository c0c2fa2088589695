/** Core banking over Finacle Integrator's FIXML: modelled on public samples, not tested against a Finacle installation. */
@NullMarked
package io.h2h.finacle;

import org.jspecify.annotations.NullMarked;
