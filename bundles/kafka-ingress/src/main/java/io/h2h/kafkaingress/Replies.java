package io.h2h.kafkaingress;

import java.io.IOException;
import java.util.List;

/** Where a channel's replies go. */
@FunctionalInterface
interface Replies {
    /** Returns once the broker has them all. */
    void send(List<Reply> replies) throws IOException;
}
