package io.h2h.store.file;

import java.time.Instant;

/** Where a file came from, and when. */
public record Arrival(
        String partnerId,
        String channelName,
        String messageType,
        String claim,
        String name,
        String correlationId,
        Instant receivedAt) {}
