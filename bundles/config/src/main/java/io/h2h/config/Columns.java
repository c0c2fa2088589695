package io.h2h.config;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import io.h2h.api.Settings;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Lists and maps to and from array and JSON columns. */
final class Columns {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Columns() {}

    /** One parameter of type {@code text[]}. */
    static Object array(Collection<String> items) {
        return items.toArray(String[]::new);
    }

    /** Of text, lists and maps only: Jackson's shared caches must not get to know this bundle's classes. */
    static String json(Object value) {
        return JSON.valueToTree(value).toString();
    }

    static JsonNode tree(ResultSet row, String column) throws SQLException {
        try {
            return JSON.readTree(row.getString(column));
        } catch (JsonProcessingException e) {
            throw new SQLException("Column " + column + " does not hold JSON", e);
        }
    }

    static <T> List<T> items(JsonNode array, Function<JsonNode, T> reader) {
        return Streams.stream(array).map(reader).toList();
    }

    static <T> Map<String, T> fields(JsonNode object, Function<JsonNode, T> reader) {
        return object.properties().stream()
                .collect(ImmutableMap.toImmutableMap(Map.Entry::getKey, field -> reader.apply(field.getValue())));
    }

    static Settings settings(ResultSet row) throws SQLException {
        JsonNode values = tree(row, "settings");
        return values.isEmpty() ? Settings.NONE : new Settings(fields(values, Columns::setting));
    }

    private static Object setting(JsonNode value) {
        if (value.isObject()) {
            return fields(value, Columns::setting);
        }
        return value.isArray() ? items(value, Columns::setting) : value.asText();
    }

    /** A query's rows, in order, grouped by their first column. */
    static <K, T> ImmutableListMultimap<K, T> grouped(
            Transaction tx, String sql, Class<K> keyType, Transaction.Row<T> reader, Object parameter) {
        return ImmutableListMultimap.copyOf(
                tx.list(sql, row -> Map.entry(row.getObject(1, keyType), reader.read(row)), parameter));
    }
}
