/** Status events over WebSocket. */
@NullMarked
package io.h2h.websocket;

import org.jspecify.annotations.NullMarked;
