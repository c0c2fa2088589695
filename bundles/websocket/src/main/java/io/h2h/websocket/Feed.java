package io.h2h.websocket;

import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Reads streams for all of a node's listeners, who take turns so that posting keeps its connections. */
final class Feed {
    private static final int ENOUGH_MESSAGES = 1000;

    /** Messages, and the place after them. */
    record Batch(List<String> messages, EventId end) {}

    private final Semaphore turns = new Semaphore(2, true);
    private final Events events = new Events();
    private final Database database;
    private final Streams streams;

    Feed(Database database, Streams streams) {
        this.database = database;
        this.streams = streams;
    }

    EventId open(String partnerId) {
        return inTurn(() -> streams.open(partnerId));
    }

    /** Empty if the place is not in the partner's stream. */
    Optional<Batch> after(String partnerId, EventId place) {
        return inTurn(() -> {
            try (Transaction tx = database.snapshot()) {
                List<Entry> entries = Streams.from(tx, partnerId, place);
                return entries.isEmpty() ? Optional.empty() : Optional.of(word(tx, partnerId, place, entries));
            }
        });
    }

    private Batch word(Transaction tx, String partnerId, EventId place, List<Entry> entries) {
        List<String> messages = new ArrayList<>();
        if (place.given() != EventId.ALL) {
            events.of(tx, partnerId, entries.get(0)).stream()
                    .skip(place.given())
                    .forEach(messages::add);
        }
        int read = 1;
        while (read < entries.size() && messages.size() < ENOUGH_MESSAGES) {
            messages.addAll(events.of(tx, partnerId, entries.get(read++)));
        }
        return new Batch(messages, entries.get(read - 1).after(EventId.ALL));
    }

    private <T> T inTurn(Supplier<T> work) {
        turns.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            turns.release();
        }
    }
}
