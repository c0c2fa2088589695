/** What flows keep in PostgreSQL. Messages are JSON; nothing is a serialized Java object. */
@NullMarked
package io.h2h.flows.state;

import org.jspecify.annotations.NullMarked;
