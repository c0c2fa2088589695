package io.h2h.config;

import com.google.common.base.Strings;
import com.google.common.hash.Hashing;
import java.io.ByteArrayInputStream;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/** An XSD that stands on its own: it has no DTD, and nothing that it names is fetched. */
record CompiledSchema(String namespace, String sha256, Schema schema) {
    static final int MAX_BYTES = 8 << 20;

    private static final Pattern NAMESPACE = Pattern.compile("\\p{Graph}{1,500}");

    /** Throws an {@link IllegalArgumentException} with the cause. */
    static CompiledSchema of(byte[] xsd) {
        if (xsd.length > MAX_BYTES) {
            throw new IllegalArgumentException("The schema has more than " + MAX_BYTES + " bytes.");
        }
        try {
            Schema schema = compile(xsd);
            return new CompiledSchema(
                    targetNamespace(xsd), Hashing.sha256().hashBytes(xsd).toString(), schema);
        } catch (SAXException | XMLStreamException e) {
            String place = e instanceof SAXParseException at && at.getLineNumber() > 0
                    ? "Line " + at.getLineNumber() + ": the"
                    : "The";
            throw new IllegalArgumentException(place + " schema does not compile on its own: " + e.getMessage(), e);
        }
    }

    private static Schema compile(byte[] xsd) throws SAXException {
        SchemaFactory factory = SchemaFactory.newDefaultInstance();
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        return factory.newSchema(new StreamSource(new ByteArrayInputStream(xsd)));
    }

    private static String targetNamespace(byte[] xsd) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XMLStreamReader reader = factory.createXMLStreamReader(new ByteArrayInputStream(xsd));
        reader.nextTag();
        String namespace = Strings.nullToEmpty(reader.getAttributeValue(null, "targetNamespace"))
                .strip();
        if (!NAMESPACE.matcher(namespace).matches()) {
            throw new IllegalArgumentException("The schema needs a targetNamespace, a URI of up to 500 characters.");
        }
        return namespace;
    }
}
