package io.h2h.blueprint;

import java.io.StringWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** Walks, copies and writes the elements that Blueprint has read. */
final class Dom {
    private Dom() {}

    static List<Element> children(Element parent) {
        NodeList nodes = parent.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(Element.class::isInstance)
                .map(Element.class::cast)
                .toList();
    }

    static List<Element> selfAndDescendants(Element root) {
        return Stream.concat(
                        Stream.of(root), children(root).stream().flatMap(child -> selfAndDescendants(child).stream()))
                .toList();
    }

    /** Without namespace declarations and schema locations. */
    static List<Attr> attributes(Element element) {
        return allAttributes(element)
                .filter(attribute -> !isDeclaration(attribute)
                        && !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(attribute.getNamespaceURI()))
                .toList();
    }

    /** A copy that keeps the prefixes which were declared around the original, since XPath may use them. */
    static Element copy(Element original) {
        Element copy = (Element) original.cloneNode(true);
        for (Node node = original.getParentNode(); node instanceof Element outer; node = node.getParentNode()) {
            allAttributes(outer)
                    .filter(attribute -> isDeclaration(attribute) && attribute.getPrefix() != null)
                    .filter(prefix -> !copy.hasAttribute(prefix.getName()))
                    .forEach(prefix ->
                            copy.setAttributeNS(prefix.getNamespaceURI(), prefix.getName(), prefix.getValue()));
        }
        return copy;
    }

    static String write(Element element) {
        StringWriter xml = new StringWriter();
        try {
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(element), new StreamResult(xml));
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
        return xml.toString();
    }

    private static Stream<Attr> allAttributes(Element element) {
        NamedNodeMap attributes = element.getAttributes();
        return IntStream.range(0, attributes.getLength()).mapToObj(i -> (Attr) attributes.item(i));
    }

    private static boolean isDeclaration(Attr attribute) {
        return XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI());
    }
}
