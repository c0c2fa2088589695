package io.h2h.sandbox.chaos;

import io.h2h.sandbox.Json;
import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.PaymentId;
import io.h2h.sandbox.traffic.TakenFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds the events against the ledger and the reports. Any event may come again, under its first id. */
public final class EventCheck {
    private static final String RECEIVED = "FILE_RECEIVED";
    private static final String POSTED = "PAYMENT_POSTED";
    private static final String REJECTED = "PAYMENT_REJECTED";
    private static final String COMPLETED = "FILE_COMPLETED";
    private static final String WRONG = "wrong event";
    private static final String MISSING = "missing event";

    static final List<String> CODES = List.of(RECEIVED, POSTED, REJECTED, COMPLETED);

    private final Map<String, Story> stories = new TreeMap<>();
    private final Breaches breaches;
    private long distinct;
    private long repeats;

    /** Missing events count as wrong. */
    public record Counts(long distinct, long repeats, long wrong) {}

    record Event(
            String id, String code, String file, @Nullable Payment payment) {}

    record Payment(String id) {}

    /** One file's events so far, as hashes of their ids; 0 for none. */
    private static final class Story {
        final TakenFile file;
        final int[] paymentEvents;
        final Map<String, String> fileEvents = new HashMap<>();

        Story(TakenFile file) {
            this.file = file;
            paymentEvents =
                    new int[Math.max(file.posted().length(), file.toldRejected().length())];
        }
    }

    EventCheck(Map<String, TakenFile> files, Breaches breaches) {
        files.forEach((id, file) -> stories.put(id, new Story(file)));
        this.breaches = breaches;
    }

    /** Each line is a key, a tab and an event. */
    Counts run(Path dump) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(dump)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                take(Json.MAPPER.readValue(line.substring(line.indexOf('\t') + 1), Event.class));
            }
        }
        stories.forEach(this::findMissing);
        return new Counts(distinct, repeats, breaches.count(WRONG) + breaches.count(MISSING));
    }

    private void take(Event event) {
        Story story = stories.get(event.file());
        if (story == null) {
            wrong(event, "is of no file that was answered");
        } else if (event.payment() == null) {
            String first = story.fileEvents.putIfAbsent(event.code(), event.id());
            count(event, story, first == null, event.id().equals(first));
        } else {
            takePayment(event, story, PaymentId.parse(event.payment().id()).position());
        }
    }

    private void takePayment(Event event, Story story, int position) {
        boolean posted = event.code().equals(POSTED);
        if (!(posted ? story.file.posted() : story.file.toldRejected()).get(position)) {
            wrong(event, posted ? "has no posting" : "is of a payment that no report rejects");
            return;
        }
        int first = story.paymentEvents[position];
        int hash = event.id().hashCode() << 1 | 1;
        story.paymentEvents[position] = hash;
        count(event, story, first == 0, first == hash);
        if (first == 0 && story.fileEvents.containsKey(COMPLETED)) {
            wrong(event, "came after " + COMPLETED);
        }
    }

    private void count(Event event, Story story, boolean isFirst, boolean hasSameId) {
        if (isFirst) {
            distinct++;
            if (!story.fileEvents.containsKey(RECEIVED)) {
                wrong(event, "came before " + RECEIVED);
            }
        } else if (hasSameId) {
            repeats++;
        } else {
            wrong(event, "came before under another id");
        }
    }

    /** A posting that is still in doubt has no event yet, and its file is not complete. */
    private void findMissing(String fileId, Story story) {
        IntStream.concat(story.file.toldPaid().stream(), story.file.toldRejected().stream())
                .filter(position -> position >= story.paymentEvents.length || story.paymentEvents[position] == 0)
                .forEach(position ->
                        breaches.add(MISSING, "Payment " + story.file.paymentId(position) + " has no event"));
        for (String code : story.file.isSettled() ? List.of(RECEIVED, COMPLETED) : List.of(RECEIVED)) {
            if (!story.fileEvents.containsKey(code)) {
                breaches.add(MISSING, "File " + fileId + " has no " + code);
            }
        }
    }

    private void wrong(Event event, String complaint) {
        breaches.add(WRONG, event + " " + complaint);
    }
}
