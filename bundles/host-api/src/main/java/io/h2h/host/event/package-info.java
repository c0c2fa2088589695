/** What the relay of events asks of message brokers. */
@Version("1.1.0")
@NullMarked
package io.h2h.host.event;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
