package io.h2h.transform.xml;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.sax.SAXSource;
import javax.xml.validation.Schema;
import javax.xml.validation.Validator;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Shows a validator the events that a cursor passes. It poses as a SAX parser because only then does the JDK's validator
 * believe that names are interned, and stop hashing each one again.
 */
final class SchemaPass extends XMLFilterImpl {
    private static final String INTERNED_NAMES = "http://xml.org/sax/features/string-interning";
    private static final String XERCES = "http://apache.org/xml/";
    /** Output that nobody reads. No check is among these. */
    private static final List<String> UNUSED_OUTPUT = List.of("augment-psvi", "normalized-value", "element-default");

    private static final Pattern JARGON = Pattern.compile("^cvc-[\\w.-]+: |\"[^\"]*\":");

    private final XMLStreamReader parser;
    private final String fileNamespace;
    private final String schemaNamespace;
    private final XmlCursor.Walk walk;
    private final AttributesImpl attributes = new AttributesImpl();

    SchemaPass(XMLStreamReader parser, String schemaNamespace, XmlCursor.Walk walk) {
        this.parser = parser;
        this.fileNamespace = parser.getNamespaceURI();
        this.schemaNamespace = schemaNamespace.intern();
        this.walk = walk;
    }

    /** Runs the walk, which starts at the element that the parser is on. */
    void run(Schema schema) throws IOException, SAXException {
        Validator validator = schema.newValidator();
        validator.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        validator.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        validator.setProperty(XERCES + "properties/locale", Locale.ROOT);
        for (String output : UNUSED_OUTPUT) {
            validator.setFeature(XERCES + "features/validation/schema/" + output, false);
        }
        // ISO's schemas have no key or unique constraints, yet looking for them takes a sixth of the time.
        validator.setFeature(XERCES + "features/validation/identity-constraint-checking", false);
        validator.validate(new SAXSource(this, new InputSource()));
    }

    static String explain(SAXException fault) {
        return JARGON.matcher(String.valueOf(fault.getMessage())).replaceAll("");
    }

    @Override
    public boolean getFeature(String name) {
        return name.equals(INTERNED_NAMES);
    }

    @Override
    public void parse(InputSource unused) throws IOException, SAXException {
        startDocument();
        show(XMLStreamConstants.START_ELEMENT);
        walk.run();
        endDocument();
    }

    void show(int event) throws SAXException {
        ContentHandler validator = getContentHandler();
        switch (event) {
            case XMLStreamConstants.START_ELEMENT -> showStart(validator);
            case XMLStreamConstants.END_ELEMENT -> {
                String name = parser.getLocalName();
                validator.endElement(mapped(parser.getNamespaceURI()), name, name);
            }
            case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
                validator.characters(parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
            default -> {
                // Comments and processing instructions mean nothing to a schema.
            }
        }
    }

    private void showStart(ContentHandler validator) throws SAXException {
        for (int i = 0; i < parser.getNamespaceCount(); i++) {
            validator.startPrefixMapping(parser.getNamespacePrefix(i), mapped(parser.getNamespaceURI(i)));
        }
        attributes.clear();
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            String attribute = parser.getAttributeLocalName(i);
            attributes.addAttribute(
                    mapped(parser.getAttributeNamespace(i)),
                    attribute,
                    attribute,
                    "CDATA",
                    parser.getAttributeValue(i));
        }
        String name = parser.getLocalName();
        validator.startElement(mapped(parser.getNamespaceURI()), name, name, attributes);
    }

    private String mapped(@Nullable String namespace) {
        if (namespace == null) {
            return "";
        }
        return namespace.equals(fileNamespace) ? schemaNamespace : namespace;
    }
}
