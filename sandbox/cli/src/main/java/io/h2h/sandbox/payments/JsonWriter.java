package io.h2h.sandbox.payments;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** JSON and NDJSON, with the default column names as keys and the amount as a number. */
final class JsonWriter {
    private static final JsonFactory FACTORY = new JsonFactory().setRootValueSeparator("");

    private JsonWriter() {}

    static void writeDocument(Writer out, String messageId, Table table) throws IOException {
        JsonGenerator json = FACTORY.createGenerator(out);
        json.writeStartObject();
        json.writeStringField("messageId", messageId);
        json.writeArrayFieldStart("payments");
        writeRows(json, table);
        json.writeEndArray();
        json.writeEndObject();
        json.flush();
    }

    static void writeLines(Writer out, Table table) throws IOException {
        JsonGenerator json = FACTORY.createGenerator(out);
        writeRows(json, table);
        json.flush();
    }

    private static void writeRows(JsonGenerator json, Table table) throws IOException {
        for (List<String> row : table) {
            json.writeStartObject();
            for (int column = 0; column < row.size(); column++) {
                json.writeFieldName(Table.HEADINGS.get(column));
                if (column == Table.AMOUNT) {
                    json.writeNumber(row.get(column));
                } else {
                    json.writeString(row.get(column));
                }
            }
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }
}
