package io.h2h.mapping.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.h2h.host.mapping.XmlElement;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message between the gateway and a worker: a list of values, bounded so that it is also small once it is read. */
public final class Wire {
    public static final int MAX_BYTES = 8 << 20;

    private static final int MAX_DEPTH = 200;
    /** About what a value takes in memory beyond its bytes here. */
    private static final int VALUE_OVERHEAD_BYTES = 24;

    private static final byte NULL = 0;
    private static final byte TRUE = 1;
    private static final byte FALSE = 2;
    private static final byte TEXT = 3;
    private static final byte NUMBER = 4;
    private static final byte LIST = 5;
    private static final byte MAP = 6;
    private static final byte ELEMENT = 7;

    private ByteBuffer bytes = ByteBuffer.allocate(1024).putInt(0);
    private long weight;

    /** Throws a {@link Refusal} for what is no value, or too much. */
    public Wire add(@Nullable Object value) {
        write(value, 0);
        return this;
    }

    public void sendTo(OutputStream out) throws IOException {
        bytes.putInt(0, bytes.position() - Integer.BYTES);
        out.write(bytes.array(), 0, bytes.position());
        out.flush();
    }

    public static List<@Nullable Object> receive(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > MAX_BYTES) {
            throw new IOException("What arrived is not a message");
        }
        byte[] message = new byte[length];
        in.readFully(message);
        List<@Nullable Object> values = new ArrayList<>();
        for (ByteBuffer rest = ByteBuffer.wrap(message); rest.hasRemaining(); ) {
            values.add(read(rest));
        }
        return values;
    }

    private void write(@Nullable Object value, int depth) {
        if (depth > MAX_DEPTH) {
            throw new Refusal("a value is nested more than " + MAX_DEPTH + " deep");
        }
        if (value == null) {
            start(NULL, 0, 0);
        } else if (value instanceof String text) {
            writeText(TEXT, text);
        } else if (value instanceof Boolean flag) {
            start(flag ? TRUE : FALSE, 0, 0);
        } else if (value instanceof Number) {
            writeText(NUMBER, Decimals.of(value).toPlainString());
        } else if (value instanceof List<?> items) {
            start(LIST, items.size(), 0);
            items.forEach(item -> write(item, depth + 1));
        } else if (value instanceof Map<?, ?> fields) {
            start(MAP, fields.size(), 0);
            fields.forEach((key, field) -> {
                writeText(TEXT, String.valueOf(key));
                write(field, depth + 1);
            });
        } else if (value instanceof XmlElement element) {
            start(ELEMENT, 0, 0);
            writeText(TEXT, element.namespace());
            writeText(TEXT, element.name());
            write(element.attributes(), depth + 1);
            write(element.content(), depth + 1);
        } else {
            throw new Refusal("a value is not data, but a function or the like");
        }
    }

    private void writeText(byte kind, String text) {
        byte[] encoded = text.getBytes(UTF_8);
        start(kind, encoded.length, encoded.length);
        bytes.put(encoded);
    }

    private void start(byte kind, int size, int bytesToFollow) {
        int needed = 1 + Integer.BYTES + bytesToFollow;
        weight += needed + VALUE_OVERHEAD_BYTES;
        if (weight > MAX_BYTES) {
            throw new Refusal("the data is larger than " + (MAX_BYTES >> 20) + " MiB");
        }
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).put(bytes.flip());
        }
        bytes.put(kind).putInt(size);
    }

    private static @Nullable Object read(ByteBuffer in) {
        byte kind = in.get();
        int size = in.getInt();
        return switch (kind) {
            case NULL -> null;
            case TRUE -> true;
            case FALSE -> false;
            case TEXT -> readText(in, size);
            case NUMBER -> new BigDecimal(readText(in, size));
            case LIST -> readList(in, size);
            case MAP -> readMap(in, size);
            case ELEMENT -> readElement(in);
            default -> throw new IllegalStateException("Unknown kind of value " + kind);
        };
    }

    private static String readText(ByteBuffer in, int length) {
        String text = new String(in.array(), in.arrayOffset() + in.position(), length, UTF_8);
        in.position(in.position() + length);
        return text;
    }

    private static List<@Nullable Object> readList(ByteBuffer in, int size) {
        List<@Nullable Object> items = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            items.add(read(in));
        }
        return items;
    }

    private static Map<String, @Nullable Object> readMap(ByteBuffer in, int size) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(size * 4 / 3 + 1);
        for (int i = 0; i < size; i++) {
            fields.put((String) requireNonNull(read(in)), read(in));
        }
        return fields;
    }

    @SuppressWarnings("unchecked") // Written from the same types.
    private static XmlElement readElement(ByteBuffer in) {
        return new XmlElement(
                (String) requireNonNull(read(in)),
                (String) requireNonNull(read(in)),
                (Map<String, String>) requireNonNull(read(in)),
                (List<Object>) requireNonNull(read(in)));
    }
}
