package io.h2h.config;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Writes an {@link Outline} as YAML. */
final class YamlWriter {
    private static final int MAX_ONE_LINE_CHARS = 90;

    // The rest is quoted, so that other YAML tools leave 058, NO and 1e5 alone too.
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:y|n|yes|no|on|off|null)$)[A-Za-z/][A-Za-z0-9 _./-]*|0|[1-9][0-9]{0,5}");
    // Lines that a literal block gives back unchanged.
    private static final Pattern BLOCK = Pattern.compile("[!-~][ -~\\p{L}\\n]*[!-~]\\n");

    private YamlWriter() {}

    static String write(Map<String, Object> outline) {
        DumpSettings settings = DumpSettings.builder()
                .setSchema(new FailsafeSchema())
                .setIndicatorIndent(2)
                .setIndentWithIndicator(true)
                .setSplitLines(false)
                .setWidth(Integer.MAX_VALUE)
                .build();
        return new Present(settings)
                .emitToString(
                        new Serialize(settings).serializeOne(node(outline)).iterator());
    }

    private static Node node(Object value) {
        if (value instanceof Map<?, ?> fields) {
            List<NodeTuple> pairs = fields.entrySet().stream()
                    .map(field -> new NodeTuple(node(field.getKey()), node(field.getValue())))
                    .toList();
            return new MappingNode(Tag.MAP, pairs, style(fields.values(), fields));
        }
        if (value instanceof Collection<?> items) {
            return new SequenceNode(
                    Tag.SEQ, items.stream().map(YamlWriter::node).toList(), style(items, items));
        }
        String text = value.toString();
        ScalarStyle quoted = BLOCK.matcher(text).matches() ? ScalarStyle.LITERAL : ScalarStyle.DOUBLE_QUOTED;
        return new ScalarNode(Tag.STR, text, PLAIN.matcher(text).matches() ? ScalarStyle.PLAIN : quoted);
    }

    /** One line for a few short single values. */
    private static FlowStyle style(Collection<?> values, Object whole) {
        boolean flat = values.stream().noneMatch(value -> value instanceof Map || value instanceof Collection);
        return flat
                        && whole.toString().length() <= MAX_ONE_LINE_CHARS
                        && !whole.toString().contains("\n")
                ? FlowStyle.FLOW
                : FlowStyle.BLOCK;
    }
}
