package io.h2h.flows.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.StreamCache;
import org.jspecify.annotations.Nullable;

/** Bodies and headers as plain data: null, text, flags, exact numbers, and lists and maps of those. */
public final class Values {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    /** Numbers by their value, and before any text. */
    public static final Comparator<@Nullable Object> ORDER = (left, right) -> {
        if (left instanceof Number && right instanceof Number) {
            return new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
        }
        int byKind = Boolean.compare(right instanceof Number, left instanceof Number);
        return byKind != 0 ? byKind : Objects.toString(left, "").compareTo(Objects.toString(right, ""));
    };

    private Values() {}

    /** Bytes become text. */
    public static @Nullable Object data(@Nullable Object value) {
        if (value == null || isScalar(value)) {
            return value instanceof Double || value instanceof Float ? new BigDecimal(value.toString()) : value;
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, item) -> copy.put(String.valueOf(key), data(item)));
            return copy;
        }
        if (value instanceof Collection<?> items) {
            List<@Nullable Object> copy = new ArrayList<>(items.size());
            items.forEach(item -> copy.add(data(item)));
            return copy;
        }
        return isBinary(value) ? text(bytes(value)) : value.toString();
    }

    /** The entries that are data, which leaves out Camel's and the gateway's own objects. */
    public static Map<String, @Nullable Object> dataIn(Map<String, Object> entries) {
        Map<String, @Nullable Object> found = new LinkedHashMap<>();
        entries.forEach((name, value) -> {
            if (isScalar(value) || value instanceof Map || value instanceof List) {
                found.put(name, data(value));
            }
        });
        return found;
    }

    public static boolean isBinary(@Nullable Object value) {
        return value instanceof byte[] || value instanceof InputStream;
    }

    /** Text is UTF-8, and other data is JSON. */
    public static byte[] bytes(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        if (value instanceof InputStream stream) {
            try {
                return rewound(stream).readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return value == null ? new byte[0] : (value instanceof String text ? text : toJson(value)).getBytes(UTF_8);
    }

    /** For a reader that keeps little of it in memory, and so is not held to the limit on bodies. */
    public static InputStream stream(@Nullable Object value) {
        if (value instanceof StreamBody body) {
            return body.whole();
        }
        return value instanceof InputStream stream ? rewound(stream) : new ByteArrayInputStream(bytes(value));
    }

    /** Without a byte order mark. */
    public static String text(byte[] bytes) {
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw malformed("The text is not UTF-8.");
        }
    }

    public static String toJson(@Nullable Object value) {
        try {
            return JSON.writeValueAsString(data(value));
        } catch (JsonProcessingException e) {
            throw malformed("It cannot be written as JSON: " + e.getOriginalMessage());
        }
    }

    public static @Nullable Object fromJson(String text) {
        try {
            return JSON.readValue(text, Object.class);
        } catch (JsonProcessingException e) {
            throw malformed("It is not JSON: " + e.getOriginalMessage());
        }
    }

    /** Text and bytes are taken to be JSON already. */
    public static JsonNode tree(@Nullable Object value) {
        return JSON.valueToTree(
                value instanceof String || isBinary(value) ? fromJson(text(bytes(value))) : data(value));
    }

    /** Content that is not what the flow takes it for. */
    public static GatewayException malformed(String sentence) {
        return new GatewayException(ErrorCode.FILE_001, sentence);
    }

    private static InputStream rewound(InputStream stream) {
        if (stream instanceof StreamCache cache) {
            cache.reset();
        }
        return stream;
    }

    private static boolean isScalar(@Nullable Object value) {
        return value instanceof String || value instanceof Number || value instanceof Boolean;
    }
}
