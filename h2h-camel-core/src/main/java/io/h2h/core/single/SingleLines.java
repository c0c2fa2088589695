package io.h2h.core.single;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.h2h.host.channel.SinglePayment;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Consumer;

/** The stored content of a file of single payments: a JSON object on a line for each. */
public final class SingleLines {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ObjectReader LINES = JSON.readerForMapOf(String.class);
    private static final String KEY = "key";

    private SingleLines() {}

    public static void read(InputStream content, Consumer<SinglePayment> payments) {
        try (MappingIterator<Map<String, String>> lines = LINES.readValues(content)) {
            while (lines.hasNextValue()) {
                Map<String, String> fields = lines.nextValue();
                fields.remove(KEY);
                payments.accept(SinglePayment.of(fields));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Without the line's end. */
    static byte[] line(String key, SinglePayment payment) {
        Map<String, String> fields = payment.fields();
        fields.put(KEY, key);
        try {
            return JSON.writeValueAsBytes(fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
