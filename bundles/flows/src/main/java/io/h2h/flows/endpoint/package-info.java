/** The endpoints that a flow can reach. Its Camel context knows no others. */
@NullMarked
package io.h2h.flows.endpoint;

import org.jspecify.annotations.NullMarked;
