package io.h2h.sandbox.simulator;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An XML element of a request. One that is absent reads as empty. */
record Element(String namespace, String name, String text, List<Element> children) {
    private static final int MAX_DEPTH = 32;
    private static final Element ABSENT = new Element("", "", "", List.of());
    /** The JDK's factory is not safe to share between threads. */
    private static final ThreadLocal<XMLInputFactory> FACTORY = ThreadLocal.withInitial(Element::factory);

    static Element parse(byte[] xml) throws XMLStreamException {
        return root(FACTORY.get().createXMLStreamReader(new ByteArrayInputStream(xml)));
    }

    static Element parse(String xml) throws XMLStreamException {
        return root(FACTORY.get().createXMLStreamReader(new StringReader(xml)));
    }

    Element at(String... path) {
        Element found = this;
        for (String step : path) {
            found = found.first(step);
        }
        return found;
    }

    private Element first(String childName) {
        for (Element child : children) {
            if (child.name.equals(childName)) {
                return child;
            }
        }
        return ABSENT;
    }

    List<Element> all(String childName) {
        List<Element> matches = new ArrayList<>(2);
        for (Element child : children) {
            if (child.name.equals(childName)) {
                matches.add(child);
            }
        }
        return matches;
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // Making a reader costs more than reading a request. One is used again only once it has been closed.
        factory.setProperty("reuse-instance", true);
        return factory;
    }

    private static Element root(XMLStreamReader xml) throws XMLStreamException {
        xml.nextTag();
        Element root = read(xml, 1);
        while (xml.hasNext()) {
            xml.next();
        }
        xml.close();
        return root;
    }

    private static Element read(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("it is nested over " + MAX_DEPTH + " deep");
        }
        StringBuilder text = new StringBuilder();
        List<Element> children = new ArrayList<>();
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(read(xml, depth + 1));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return new Element(
                Objects.requireNonNullElse(xml.getNamespaceURI(), ""),
                xml.getLocalName(),
                text.toString().strip(),
                children);
    }
}
