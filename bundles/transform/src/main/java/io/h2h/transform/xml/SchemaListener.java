package io.h2h.transform.xml;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** Shows events to a validator, as if the file's namespace were the schema's, and names the place of its complaint. */
final class SchemaListener implements EventBlock.Listener {
    private static final Pattern JARGON = Pattern.compile("^cvc-[\\w.-]+: |\"[^\"]*\":");

    private final ContentHandler validator;
    private final String fileNamespace;
    private final String schemaNamespace;
    private final AttributesImpl attributes = new AttributesImpl();

    /** The namespace and name of each open element. */
    private final Deque<String> open = new ArrayDeque<>();

    private int lastLine;

    SchemaListener(ContentHandler validator, String fileNamespace, String schemaNamespace) {
        this.validator = validator;
        this.fileNamespace = fileNamespace;
        this.schemaNamespace = schemaNamespace.intern();
    }

    static String explain(SAXException fault) {
        return JARGON.matcher(String.valueOf(fault.getMessage())).replaceAll("");
    }

    @Override
    public void namespace(String prefix, String namespace) {
        try {
            validator.startPrefixMapping(prefix, mapped(namespace));
        } catch (SAXException e) {
            throw invalid("near " + open.peek(), e);
        }
    }

    @Override
    public void attribute(String namespace, String name, String value) {
        attributes.addAttribute(mapped(namespace), name, name, "CDATA", value);
    }

    @Override
    public void start(String namespace, String name, int line) {
        String mapped = mapped(namespace);
        lastLine = line;
        open.push(mapped);
        open.push(name);
        try {
            validator.startElement(mapped, name, name, attributes);
        } catch (SAXException e) {
            throw invalid(name, e);
        }
        attributes.clear();
    }

    @Override
    public void text(char[] chars, int offset, int length) {
        try {
            validator.characters(chars, offset, length);
        } catch (SAXException e) {
            throw invalid("near " + open.peek(), e);
        }
    }

    @Override
    public void end(int line) {
        String name = open.pop();
        lastLine = line;
        try {
            validator.endElement(open.pop(), name, name);
        } catch (SAXException e) {
            throw invalid(name, e);
        }
    }

    private String mapped(String namespace) {
        return namespace.equals(fileNamespace) ? schemaNamespace : namespace;
    }

    private GatewayException invalid(String place, SAXException fault) {
        return new GatewayException(Problem.atLine(lastLine, ErrorCode.FILE_002, place + ": " + explain(fault)));
    }
}
