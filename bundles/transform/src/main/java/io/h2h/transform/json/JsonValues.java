package io.h2h.transform.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the values of one record into maps, lists, text and exact numbers, within the record's allowance. */
final class JsonValues {
    private final JsonParser json;
    private int chars;

    JsonValues(JsonParser json) {
        this.json = json;
    }

    /** From the opening brace. */
    Map<String, @Nullable Object> object() throws IOException {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            put(fields, name);
        }
        return fields;
    }

    /** From the value's first token. */
    void put(Map<String, @Nullable Object> fields, String name) throws IOException {
        if (fields.containsKey(name)) {
            throw fault(ErrorCode.FILE_001, "the name " + Problem.quote(name) + " is used twice in one object.");
        }
        spend(name.length());
        fields.put(name, value());
    }

    int line() {
        return json.currentTokenLocation().getLineNr();
    }

    GatewayException fault(ErrorCode code, String sentence) {
        return new GatewayException(Problem.atLine(line(), code, sentence));
    }

    private @Nullable Object value() throws IOException {
        spend(1 + json.getTextLength());
        return switch (json.currentToken()) {
            case START_OBJECT -> object();
            case START_ARRAY -> array();
            case VALUE_STRING -> json.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number();
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            default -> null;
        };
    }

    private Object number() throws IOException {
        try {
            return json.getDecimalValue();
        } catch (NumberFormatException e) {
            throw fault(ErrorCode.FILE_001, "the number " + Problem.quote(json.getText()) + " is out of all range.");
        }
    }

    private List<@Nullable Object> array() throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(value());
        }
        return items;
    }

    private void spend(int count) {
        chars += count;
        if (chars > Limits.MAX_ROW_CHARS) {
            throw fault(
                    ErrorCode.FILE_005,
                    "one object holds more than " + Limits.MAX_ROW_CHARS
                            + " characters. If this is the list of payments, the profile's 'envelope' must name it.");
        }
    }
}
