/** Pushes a partner's own status events over WebSocket. */
@NullMarked
package io.h2h.websocket;

import org.jspecify.annotations.NullMarked;
