package io.h2h.finacle;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads small documents with no DTD. Making a parser costs more than using it, so they are kept, though not per thread. */
final class XmlParser {
    private static final int MAX_DEPTH = 40;

    private final Queue<SAXParser> spare;

    XmlParser(int parsersKept) {
        spare = new ArrayBlockingQueue<>(parsersKept);
    }

    XmlElement parse(byte[] xml) throws IOException {
        return parse(new InputSource(new ByteArrayInputStream(xml)));
    }

    XmlElement parse(String xml) throws IOException {
        return parse(new InputSource(new StringReader(xml)));
    }

    private XmlElement parse(InputSource source) throws IOException {
        try {
            SAXParser kept = spare.poll();
            SAXParser parser = kept == null ? newParser() : kept;
            TreeBuilder tree = new TreeBuilder();
            parser.parse(source, tree);
            spare.offer(parser);
            return tree.children.get(0);
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException("the XML cannot be read: " + e.getMessage(), e);
        }
    }

    private static SAXParser newParser() throws SAXException, ParserConfigurationException {
        SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
        factory.setNamespaceAware(true);
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        // Otherwise a kept parser remembers every name that it has met.
        factory.setFeature("jdk.xml.resetSymbolTable", true);
        return factory.newSAXParser();
    }

    private static final class TreeBuilder extends DefaultHandler {
        private record Parent(int textStart, List<XmlElement> children) {}

        private final Deque<Parent> open = new ArrayDeque<>();
        private final StringBuilder text = new StringBuilder();
        private List<XmlElement> children = new ArrayList<>();

        @Override
        public void startElement(String uri, String name, String qualifiedName, Attributes attributes)
                throws SAXException {
            if (open.size() == MAX_DEPTH) {
                throw new SAXException("it is nested over " + MAX_DEPTH + " deep");
            }
            open.push(new Parent(text.length(), children));
            children = new ArrayList<>();
        }

        @Override
        public void characters(char[] chars, int start, int length) {
            text.append(chars, start, length);
        }

        @Override
        public void endElement(String uri, String name, String qualifiedName) throws SAXException {
            Parent parent = open.pop();
            String own = text.substring(parent.textStart()).strip();
            text.setLength(parent.textStart());
            if (!own.isEmpty() && !children.isEmpty()) {
                throw new SAXException(name + " mixes text and elements");
            }
            parent.children().add(new XmlElement(name, own.equalsIgnoreCase("null") ? "" : own, children));
            children = parent.children();
        }
    }
}
