package io.h2h.host.mapping;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * XML as a value. Only XSLT sees it as it is; other engines see its {@link #data}.
 *
 * @param namespace empty if it has none
 * @param attributes by local name, or by <code>{namespace}name</code>
 * @param content text and elements
 */
public record XmlElement(String namespace, String name, Map<String, String> attributes, List<Object> content) {
    private static final String ATTRIBUTE = "@";
    private static final String TEXT = "#text";

    /** The reverse of {@link #data}. A list outside a map becomes {@code item} elements. */
    public static XmlElement of(String namespace, String name, @Nullable Object data) {
        Map<String, String> attributes = new LinkedHashMap<>();
        List<Object> content = new ArrayList<>();
        if (data instanceof Map<?, ?> fields) {
            fields.forEach((field, value) -> {
                String key = field.toString();
                if (value == null) {
                    return;
                }
                if (key.equals(TEXT)) {
                    content.add(textOf(value));
                } else if (key.startsWith(ATTRIBUTE)) {
                    attributes.put(xmlName(key.substring(1)), textOf(value));
                } else {
                    for (Object item : value instanceof List<?> items ? items : List.of(value)) {
                        content.add(of(namespace, key, item));
                    }
                }
            });
        } else if (data instanceof List<?> items) {
            items.forEach(item -> content.add(of(namespace, "item", item)));
        } else if (data != null) {
            content.add(data instanceof XmlElement ? data : textOf(data));
        }
        return new XmlElement(namespace, xmlName(name), attributes, content);
    }

    /**
     * Its text, if it has nothing else. Otherwise a map of {@code @attribute}, {@code #text} and the children by local
     * name, in which a repeated name has a list.
     */
    public Object data() {
        StringBuilder text = new StringBuilder();
        Map<String, List<Object>> children = new LinkedHashMap<>();
        for (Object part : content) {
            if (part instanceof XmlElement child) {
                children.computeIfAbsent(child.name, first -> new ArrayList<>(1))
                        .add(child.data());
            } else {
                text.append(part);
            }
        }
        if (children.isEmpty() && attributes.isEmpty()) {
            return text.toString();
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        attributes.forEach((key, value) -> fields.put(ATTRIBUTE + key.substring(key.lastIndexOf('}') + 1), value));
        children.forEach((key, all) -> fields.put(key, all.size() == 1 ? all.get(0) : all));
        if (!text.toString().isBlank()) {
            fields.put(TEXT, text.toString());
        }
        return fields;
    }

    /** A single value as text; a number has no exponent. */
    public static String textOf(Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private static String xmlName(String key) {
        StringBuilder name = new StringBuilder(key.length() + 1);
        for (int i = 0; i < key.length(); i++) {
            char c = key.charAt(i);
            boolean letter = Character.isLetter(c) && (c < 0x80 || c >= 0xC0);
            name.append(letter || (c >= '0' && c <= '9') || c == '-' || c == '.' ? c : '_');
        }
        if (name.isEmpty() || !(Character.isLetter(name.charAt(0)) || name.charAt(0) == '_')) {
            name.insert(0, '_');
        }
        return name.toString();
    }
}
