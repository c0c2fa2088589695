package io.h2h.kafkaingress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Headers;
import io.h2h.api.Problem;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** What a partner's record says. Only the three headers named here are ever read, and none tells whose it is. */
final class Message {
    private static final String FILE_NAME = "File-Name";
    private static final String IDEMPOTENCY_KEY = "Idempotency-Key";
    private static final int MAX_HEADER_CHARS = 200;
    private static final int MAX_KEY_BYTES = 1024;
    private static final int ARMOR_WITHIN_BYTES = 256;
    private static final CharMatcher VISIBLE = CharMatcher.inRange('!', '~');
    private static final CharMatcher NOT_IN_A_NAME =
            CharMatcher.javaIsoControl().or(CharMatcher.anyOf("/\\"));

    private final ConsumerRecord<byte[], byte[]> record;

    Message(ConsumerRecord<byte[], byte[]> record) {
        this.record = record;
    }

    byte[] value() {
        return requireNonNullElse(record.value(), new byte[0]);
    }

    /** Anything else is taken for a payment, so that its sender gets a plain answer and not an encrypted one. */
    boolean isFile() {
        byte[] value = value();
        if (header(FILE_NAME) != null) {
            return true;
        }
        int first = value.length == 0 ? 0 : value[0] & 0xFF;
        // An OpenPGP packet starts with its top bit set, as does a byte order mark.
        if (first >= 0x80 && first < 0xEF) {
            return true;
        }
        String start = new String(value, 0, Math.min(value.length, ARMOR_WITHIN_BYTES), ISO_8859_1);
        int armor = start.indexOf("-----BEGIN PGP ");
        return armor >= 0 && start.lastIndexOf('{', armor) < 0;
    }

    String fileName() {
        String name = header(FILE_NAME);
        if (name == null) {
            return "kafka-" + record.partition() + "-" + record.offset() + ".pgp";
        }
        if (name.isEmpty() || name.length() > MAX_HEADER_CHARS || NOT_IN_A_NAME.matchesAnyOf(name)) {
            throw badHeader(FILE_NAME, name, "characters, with no folder");
        }
        return name;
    }

    /** The same each time the record is delivered. A topic that is made anew repeats offsets, but not the rest. */
    String claim() {
        return "kafka:"
                + Hashing.sha256()
                        .newHasher()
                        .putString(record.topic(), UTF_8)
                        .putInt(record.partition())
                        .putLong(record.offset())
                        .putLong(record.timestamp())
                        .putBytes(value())
                        .hash();
    }

    String idempotencyKey() {
        String key = header(IDEMPOTENCY_KEY);
        if (key == null) {
            return claim();
        }
        if (key.isEmpty() || key.length() > MAX_HEADER_CHARS || !VISIBLE.matchesAllOf(key)) {
            throw badHeader(IDEMPOTENCY_KEY, key, "ASCII characters, with no spaces");
        }
        return key;
    }

    /** What a reply repeats is kept small, or the reply could be too large to send. */
    Origin origin() {
        byte[] key = record.key();
        String correlation = header(Headers.CORRELATION_ID);
        return new Origin(
                record.topic(),
                record.partition(),
                record.offset(),
                key != null && key.length <= MAX_KEY_BYTES
                        ? key
                        : (record.partition() + "-" + record.offset()).getBytes(UTF_8),
                correlation != null && correlation.length() <= MAX_HEADER_CHARS && VISIBLE.matchesAllOf(correlation)
                        ? correlation
                        : null);
    }

    private @Nullable String header(String name) {
        String found = null;
        for (Header header : record.headers()) {
            if (header.key().equalsIgnoreCase(name) && header.value() != null) {
                found = new String(header.value(), UTF_8).strip();
            }
        }
        return found;
    }

    private static GatewayException badHeader(String name, String value, String form) {
        return new GatewayException(
                ErrorCode.FILE_001,
                "The header " + name + " " + Problem.quote(value) + " must be 1 to " + MAX_HEADER_CHARS + " " + form
                        + ".");
    }
}
