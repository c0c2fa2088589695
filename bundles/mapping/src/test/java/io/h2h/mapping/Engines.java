package io.h2h.mapping;

import io.h2h.host.mapping.TransformSpec;
import io.h2h.host.mapping.XmlElement;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Real workers, which all tests share. They end with this JVM. */
final class Engines {
    static final Workers WORKERS = new Workers(() -> System.getProperty("java.class.path"));

    private Engines() {}

    /** For JOLT the expression is what modify writes to {@code r}; for XSLT, an XPath in the record. */
    static TransformSpec spec(String engine, String expression) {
        String text = switch (engine) {
            case "jolt" -> "[{\"operation\": \"modify-overwrite-beta\", \"spec\": {\"r\": \"" + expression + "\"}}]";
            case "xslt" -> stylesheet("", "<r><xsl:value-of select=\"" + expression + "\"/></r>");
            default -> expression;
        };
        return new TransformSpec(engine, text, TransformSpec.DEFAULT_TIME_LIMIT);
    }

    static String stylesheet(String declarations, String body) {
        return """
                <xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                    xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:f="urn:f">%s
                  <xsl:template match="/*">%s</xsl:template>
                </xsl:stylesheet>""".formatted(declarations, body);
    }

    /** The expression's value as text, for a record with 18-digit amounts. */
    static String evaluate(String engine, String expression) {
        Map<String, Object> record = Map.of(
                "a",
                new BigDecimal("9999999999999999.99"),
                "b",
                new BigDecimal("9999999999999999.98"),
                "cents",
                "123456789012345679",
                "bad",
                "12,5");
        return text(WORKERS.apply(spec(engine, expression), record, Map.of()));
    }

    private static String text(@Nullable Object result) {
        if (result instanceof Map<?, ?> fields) {
            return text(fields.get("r"));
        }
        return result instanceof XmlElement element ? text(element.data()) : String.valueOf(result);
    }
}
