package io.h2h.mapping;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.h2h.host.mapping.TransformFailure;
import java.util.List;
import java.util.Objects;

/** Reads the JSON of a JOLT spec, with exact numbers and with the comments that JOLT allows. */
final class JoltSource {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JoltSource() {}

    static Object parse(String text) {
        try {
            return Objects.requireNonNullElse(JSON.readValue(text, Object.class), List.of());
        } catch (JsonProcessingException e) {
            String place = e.getLocation() == null
                    ? ""
                    : ", in its line " + e.getLocation().getLineNr();
            throw new TransformFailure(0, "it is not JSON: " + e.getOriginalMessage() + place);
        }
    }
}
