package io.h2h.acknack;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One object of the header's fields, the list {@code payments} and the footer's fields; or else a value on each line. */
record JsonLayout(boolean lines) implements Layout {
    private static final String PAYMENTS = "payments";
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .rootValueSeparator("")
            .build();

    @Override
    public Body start(@Nullable Object header, Writer out) throws IOException {
        JsonGenerator json = JSON.createGenerator(out);
        if (lines) {
            return Layout.inSequence(header, value -> {
                write(value, json);
                endLine(json);
            });
        }
        Set<String> names = new HashSet<>(Set.of(PAYMENTS));
        json.writeStartObject();
        writeFields(header, names, json);
        json.writeArrayFieldStart(PAYMENTS);
        return new Body() {
            @Override
            public void add(Object payment) throws IOException {
                write(payment, json);
            }

            @Override
            public void end(@Nullable Object footer) throws IOException {
                json.writeEndArray();
                writeFields(footer, names, json);
                json.writeEndObject();
                endLine(json);
            }
        };
    }

    private static void endLine(JsonGenerator json) throws IOException {
        json.writeRaw('\n');
        json.flush();
    }

    private static void writeFields(@Nullable Object value, Set<String> names, JsonGenerator json) throws IOException {
        if (value == null) {
            return;
        }
        if (!(Layout.dataOf(value) instanceof Map<?, ?> fields)) {
            throw new Misfit("no object");
        }
        for (Map.Entry<?, ?> field : fields.entrySet()) {
            if (!names.add(field.getKey().toString())) {
                throw new Misfit("the field '" + field.getKey() + "', which the report has already");
            }
            json.writeFieldName(field.getKey().toString());
            write(field.getValue(), json);
        }
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        Object data = Layout.dataOf(value);
        if (data instanceof Map) {
            json.writeStartObject();
            writeFields(data, new HashSet<>(), json);
            json.writeEndObject();
        } else if (data instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else if (data instanceof BigDecimal number) {
            json.writeNumber(number);
        } else if (data instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else {
            json.writeString((String) data);
        }
    }
}
