/** A stand-in for Finacle Integrator. It shares no code with the gateway, so it can catch the gateway's mistakes. */
@NullMarked
package io.h2h.sandbox.simulator;

import org.jspecify.annotations.NullMarked;
