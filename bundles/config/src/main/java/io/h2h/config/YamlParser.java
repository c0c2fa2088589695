package io.h2h.config;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.comments.CommentLine;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Turns text into a {@link Yaml} tree, within limits that hold once aliases are expanded. */
final class YamlParser {
    static final int MAX_CHARS = 16_000_000;
    static final int MAX_VALUES = 400_000;
    static final int MAX_DEPTH = 64;

    private static final Set<Tag> PLAIN_TAGS = Set.of(Tag.STR, Tag.SEQ, Tag.MAP, Tag.NULL);

    private final Faults faults;
    private int values;
    private long chars;

    private YamlParser(Faults faults) {
        this.faults = faults;
    }

    /** Throws an {@link IllegalArgumentException} with the lines and causes. */
    static Yaml parse(String text) {
        Faults faults = new Faults();
        Optional<Yaml> tree = Optional.empty();
        try {
            Node root = compose(text);
            tree = Optional.of(new YamlParser(faults).convert("document", lineOf(root), root, 0));
        } catch (Fault fault) {
            faults.add(fault);
        }
        faults.refuseIfAny();
        return tree.orElseThrow();
    }

    private static Node compose(String text) {
        checkLimits(1, 0, 0, text.length());
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setCodePointLimit(MAX_CHARS)
                .setMaxAliasesForCollections(MAX_VALUES)
                // One read: the library copies a long value again at each refill.
                .setBufferSize(text.length() + 2)
                .build();
        StreamReader reader = new StreamReader(settings, text);
        try {
            return new BoundedComposer(settings, reader)
                    .getSingleNode()
                    .orElseThrow(() -> new Fault(1, "the document is empty"));
        } catch (MarkedYamlEngineException e) {
            throw syntaxFault(e);
        } catch (ReaderException e) {
            String before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
            throw new Fault(CharMatcher.is('\n').countIn(before) + 1, "there is a character that YAML does not allow");
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new Fault(reader.getLine() + 1, "this is not valid YAML");
        }
    }

    /** Without the library's excerpt and what it found, either of which may be a secret. */
    private static Fault syntaxFault(MarkedYamlEngineException e) {
        String problem = e.getProblem()
                .replaceFirst("(?s),? but (found|got) .*", "")
                .replaceFirst("(?s)(undefined alias|undefined tag handle|escape character).*", "$1");
        String context = Strings.isNullOrEmpty(e.getContext())
                ? ""
                : " (" + e.getContext()
                        + e.getContextMark()
                                .map(mark -> " from line " + (mark.getLine() + 1))
                                .orElse("") + ")";
        return new Fault(lineOf(e.getProblemMark()), "this is not valid YAML: " + problem + context);
    }

    private Yaml convert(String name, int line, Node node, int depth) {
        checkLimits(line, depth, ++values, chars);
        if (!PLAIN_TAGS.contains(node.getTag())) {
            faults.add(line, "tags are not supported; quote a value that starts with '!'");
        }
        if (node instanceof MappingNode mapping) {
            return new Yaml.Fields(name, line, fieldsOf(mapping, depth));
        }
        if (node instanceof SequenceNode sequence) {
            List<Yaml> items = new ArrayList<>();
            sequence.getValue().forEach(item -> items.add(convert(name, lineOf(item), item, depth + 1)));
            return new Yaml.Items(name, line, items);
        }
        ScalarNode scalar = (ScalarNode) node;
        Yaml value = new Yaml.Text(name, line, textOf(scalar));
        if (scalar.isPlain() && value.text().isEmpty()) {
            // Not by name: in {password: ab,cd} the key is half of a secret.
            faults.add(line, "a value is missing; write 'key: value', with [] or \"\" for an empty one");
        }
        return value;
    }

    private Map<String, Yaml> fieldsOf(MappingNode mapping, int depth) {
        Map<String, Yaml> fields = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            int line = lineOf(pair.getKeyNode());
            if (!(pair.getKeyNode() instanceof ScalarNode key)) {
                throw new Fault(line, "a key must be a single value");
            }
            values++;
            Yaml value = convert(textOf(key), line, pair.getValueNode(), depth + 1);
            Yaml earlier = fields.putIfAbsent(value.name(), value);
            if (earlier != null) {
                faults.add(value.fault("is repeated; it is also on line " + earlier.line()));
            } else if (value.name().equals("<<")) {
                faults.add(value.fault("is not supported; use an alias for a whole value"));
            }
        }
        return fields;
    }

    private String textOf(ScalarNode scalar) {
        String text = scalar.getValue();
        chars += text.length();
        if (!isStorable(text)) {
            faults.add(lineOf(scalar), "a value holds a control character or half of a surrogate pair");
        }
        return text;
    }

    /** Whether text comes back unchanged from the database, and is safe on a terminal. */
    static boolean isStorable(String text) {
        return text.codePoints()
                .noneMatch(c -> Character.getType(c) == Character.SURROGATE
                        || (Character.isISOControl(c) && c != '\n' && c != '\r' && c != '\t'));
    }

    private static void checkLimits(int line, int depth, int values, long chars) {
        if (depth > MAX_DEPTH) {
            throw new Fault(line, "values are nested more than " + MAX_DEPTH + " deep");
        }
        if (values > MAX_VALUES || chars > MAX_CHARS) {
            throw new Fault(
                    line,
                    "the document has more than " + MAX_CHARS + " characters or " + MAX_VALUES
                            + " keys and values, counting what aliases stand for; apply it in parts");
        }
    }

    private static int lineOf(Node node) {
        return lineOf(node.getStartMark());
    }

    private static int lineOf(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    /** The library limits neither its recursion nor the size of its tree. */
    private static final class BoundedComposer extends Composer {
        private int depth;
        private int nodes;

        BoundedComposer(LoadSettings settings, StreamReader reader) {
            super(settings, new ParserImpl(settings, reader));
        }

        @Override
        protected Node composeScalarNode(Optional<Anchor> anchor, List<CommentLine> comments) {
            return counted(() -> super.composeScalarNode(anchor, comments));
        }

        @Override
        protected SequenceNode composeSequenceNode(Optional<Anchor> anchor) {
            return counted(() -> super.composeSequenceNode(anchor));
        }

        @Override
        protected Node composeMappingNode(Optional<Anchor> anchor) {
            return counted(() -> super.composeMappingNode(anchor));
        }

        private <T> T counted(Supplier<T> composition) {
            checkLimits(lineOf(parser.peekEvent().getStartMark()), depth++, ++nodes, 0);
            T node = composition.get();
            depth--;
            return node;
        }
    }
}
