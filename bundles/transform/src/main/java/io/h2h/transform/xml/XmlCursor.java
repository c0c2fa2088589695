package io.h2h.transform.xml;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.google.common.base.Strings;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.PieceLimit;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.validation.Schema;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** Walks a document from element to element. Whatever is wrong with it becomes a {@link GatewayException}. */
public final class XmlCursor implements AutoCloseable {
    private final PieceLimit input;
    private final XMLStreamReader parser;
    private final DocumentLimits limits;
    private @Nullable EventRelay validation;
    private String namespace = "";

    /** Reading that moves a cursor. */
    @FunctionalInterface
    public interface Walk {
        void run() throws IOException;
    }

    public XmlCursor(InputStream content) throws IOException {
        input = new PieceLimit(content, "A tag, text or comment");
        try {
            parser = Parsers.open(input);
        } catch (XMLStreamException e) {
            Parsers.releaseThread();
            input.rethrowSourceFailure();
            throw malformed(e, 1);
        }
        limits = new DocumentLimits(input, parser);
    }

    /** Moves to the next start tag at any depth; false at the end of the file. */
    public boolean nextAnywhere() throws IOException {
        int event;
        do {
            event = advanceLoosely();
        } while (event != START_ELEMENT && event != END_DOCUMENT);
        return event == START_ELEMENT;
    }

    /** Moves to the next start tag inside the element at that depth; false once that element has ended. */
    public boolean nextWithin(int outerDepth) throws IOException {
        while (depth() >= outerDepth) {
            if (advanceLoosely() == START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    /** From here on, elements that are read must be in the namespace of the current one. */
    public void adoptNamespace() {
        namespace = namespace();
    }

    /**
     * Runs a walk through the current element, and validates it as if its namespace were {@code schemaNamespace}. The
     * first fault of either is thrown. Only with {@code stopAtFault} is the cursor left where that fault is.
     */
    public void validating(Schema schema, String schemaNamespace, boolean stopAtFault, Walk walk) throws IOException {
        try {
            SchemaPass.run(schema, validator -> {
                EventRelay relay =
                        new EventRelay(new SchemaListener(validator, namespace(), schemaNamespace), stopAtFault);
                validation = relay;
                try {
                    relay.pass(START_ELEMENT, parser);
                    walk.run();
                } finally {
                    validation = null;
                    // The validator is behind the walk, so its fault comes first.
                    relay.finish();
                }
            });
        } catch (SAXParseException e) {
            throw invalid(SchemaListener.explain(e));
        } catch (SAXException e) {
            throw new IllegalStateException("The schema's validator cannot be set up", e);
        }
    }

    public Children children(ContentModel model) {
        return new Children(this, model);
    }

    public String name() {
        return parser.getLocalName();
    }

    public String namespace() {
        return Strings.nullToEmpty(parser.getNamespaceURI());
    }

    public int line() {
        return parser.getLocation().getLineNumber();
    }

    public int depth() {
        return limits.depth();
    }

    /** An attribute in no namespace; empty when it is absent. */
    public String attribute(String name) {
        return limits.kept(
                Strings.nullToEmpty(parser.getAttributeValue("", name)).strip());
    }

    public String attributeInAnyNamespace(String name) {
        return limits.kept(
                Strings.nullToEmpty(parser.getAttributeValue(null, name)).strip());
    }

    /** Reads to the end of an element, and keeps the spaces around its text. */
    public String textWithSpaces() throws IOException {
        String text = "";
        int outside = depth() - 1;
        while (depth() > outside) {
            if (isText(advanceLoosely())) {
                text = text.concat(limits.kept(parser.getText()));
            }
        }
        return text;
    }

    /** Starts a new allowance for the text that the caller keeps. */
    public void startRecord() {
        limits.startRecord();
    }

    /** Reads to the end of an element that holds only text. */
    public String text() throws IOException {
        String parent = name();
        String text = textBeforeTag();
        if (parser.isStartElement()) {
            throw invalid(name() + " does not belong in " + parent + ", which holds text.");
        }
        return text;
    }

    /** Reads to the end of an element of any shape. A {@code Ccy} attribute follows its amount. */
    public List<Leaf> leaves() throws IOException {
        List<Leaf> leaves = new ArrayList<>();
        collect("", leaves);
        return leaves;
    }

    /** Passes to the end of the current element, whatever it holds. */
    public void skip() throws IOException {
        int outside = depth() - 1;
        while (depth() > outside) {
            advanceLoosely();
        }
    }

    public GatewayException invalid(String sentence) {
        return fault(ErrorCode.FILE_002, sentence);
    }

    public GatewayException fault(ErrorCode code, String sentence) {
        return limits.fault(code, sentence);
    }

    /** Leaves the stream open. */
    @Override
    public void close() {
        Parsers.releaseThread();
    }

    /** To look at the current event; only the cursor moves it. */
    XMLStreamReader parser() {
        return parser;
    }

    boolean nextChild() throws IOException {
        while (true) {
            int event = advance();
            if (event == START_ELEMENT) {
                requireOwnNamespace();
                return true;
            }
            if (event == END_ELEMENT) {
                return false;
            }
            if (isText(event) && !parser.isWhiteSpace()) {
                throw invalid("the text " + Problem.quote(parser.getText().strip())
                        + " stands between elements, where only plain spaces and line ends may.");
            }
        }
    }

    private void collect(String path, List<Leaf> leaves) throws IOException {
        limits.remember(name());
        String currency = attribute("Ccy");
        while (true) {
            String text = textBeforeTag();
            if (!text.isEmpty()) {
                leaves.add(new Leaf(limits.kept(path), currency.isEmpty() ? text : text + " " + limits.kept(currency)));
            }
            if (parser.isEndElement()) {
                return;
            }
            requireOwnNamespace();
            collect(path.isEmpty() ? name() : path + "/" + name(), leaves);
        }
    }

    private String textBeforeTag() throws IOException {
        String text = "";
        for (int event = advance(); event != START_ELEMENT && event != END_ELEMENT; event = advance()) {
            if (isText(event)) {
                text = text.isEmpty() ? parser.getText().stripLeading() : text.concat(parser.getText());
                limits.requireRoomFor(text);
            }
        }
        return limits.kept(text.stripTrailing());
    }

    private void requireOwnNamespace() {
        if (!namespace.equals(namespace())) {
            throw invalid(name() + " is in the foreign namespace " + Problem.quote(namespace()) + ".");
        }
    }

    /** For places where no content model bounds the names of elements. */
    int advanceLoosely() throws IOException {
        int event = advance();
        if (event == START_ELEMENT) {
            limits.remember(name());
        }
        return event;
    }

    private int advance() throws IOException {
        try {
            int event = parser.next();
            limits.enforce(event);
            if (validation != null) {
                validation.pass(event, parser);
            }
            return event;
        } catch (XMLStreamException e) {
            input.rethrowSourceFailure();
            throw malformed(e, line());
        }
    }

    static boolean isText(int event) {
        return event == CHARACTERS || event == CDATA;
    }

    private static GatewayException malformed(XMLStreamException fault, int lastLine) {
        String cause = String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
        if (fault.getCause() instanceof IOException) {
            return new GatewayException(
                    ErrorCode.FILE_001,
                    "At or after line " + lastLine + ", the bytes do not fit the encoding in the XML declaration"
                            + " (UTF-8 if it names none): " + cause + ".");
        }
        int line = fault.getLocation() == null ? lastLine : fault.getLocation().getLineNumber();
        return new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, "the XML is not well formed: " + cause));
    }
}
