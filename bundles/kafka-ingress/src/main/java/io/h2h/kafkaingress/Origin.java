package io.h2h.kafkaingress;

import org.jspecify.annotations.Nullable;

/** The message that a reply answers. */
// Carried along and never compared.
@SuppressWarnings("ArrayRecordComponent")
record Origin(
        String topic,
        int partition,
        long offset,
        byte[] key,
        @Nullable String correlationId) {}
