package io.h2h.mapping.worker;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.XMLFilterImpl;

/** Parses a stylesheet, and refuses what reaches outside, runs while it compiles, or is hidden from {@link XPathAudit}. */
final class StylesheetFilter extends XMLFilterImpl {
    private static final String XSLT = "http://www.w3.org/1999/XSL/Transform";
    private static final Set<String> CLOSED_ELEMENTS = Set.of(
            "include",
            "import",
            "import-schema",
            "use-package",
            "result-document",
            "source-document",
            "evaluate",
            "merge",
            "accumulator",
            "attribute-set");
    private static final Set<String> CLOSED_ATTRIBUTES = Set.of("use-when", "static", "parameter-document");
    /** Saxon may call these as it compiles, before the audit. */
    private static final Pattern CLOSED_CALL = Pattern.compile(
            "(?<![\\w-])(transform|load-xquery-module|function-lookup|parse-xml|parse-xml-fragment)(?:[(#]|\\s+[(#])");

    private final StringBuilder text = new StringBuilder();

    StylesheetFilter() throws ParserConfigurationException, SAXException {
        super(parser());
    }

    private static XMLReader parser() throws ParserConfigurationException, SAXException {
        SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return factory.newSAXParser().getXMLReader();
    }

    @Override
    public void startElement(String uri, String name, String qualified, Attributes attributes) throws SAXException {
        if (uri.equals(XSLT) && CLOSED_ELEMENTS.contains(name)) {
            throw new Refusal("xsl:" + name + " is not available");
        }
        for (int i = 0; i < attributes.getLength(); i++) {
            String attribute = attributes.getLocalName(i);
            if ((uri.equals(XSLT) || attributes.getURI(i).equals(XSLT))
                    && (attribute.startsWith("_") || CLOSED_ATTRIBUTES.contains(attribute))) {
                throw new Refusal("the attribute " + attribute + " is not available");
            }
            refuseCalls(attributes.getValue(i));
        }
        super.startElement(uri, name, qualified, attributes);
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
        text.append(characters, start, length);
        super.characters(characters, start, length);
    }

    @Override
    public void endDocument() throws SAXException {
        refuseCalls(text);
        super.endDocument();
    }

    private static void refuseCalls(CharSequence expressions) {
        Matcher call = CLOSED_CALL.matcher(expressions);
        if (call.find()) {
            throw new Refusal(call.group(1) + "() is not available");
        }
    }
}
