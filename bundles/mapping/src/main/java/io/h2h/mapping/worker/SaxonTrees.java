package io.h2h.mapping.worker;

import io.h2h.host.mapping.XmlElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import net.sf.saxon.s9api.Axis;
import net.sf.saxon.s9api.BuildingStreamWriter;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XdmNode;
import net.sf.saxon.s9api.XdmNodeKind;
import org.jspecify.annotations.Nullable;

/** Values to and from Saxon's nodes, with no XML text in between. */
final class SaxonTrees {
    private SaxonTrees() {}

    static XdmNode document(Processor saxon, XmlElement root) throws SaxonApiException, XMLStreamException {
        BuildingStreamWriter builder = saxon.newDocumentBuilder().newBuildingStreamWriter();
        builder.writeStartDocument();
        write(root, builder);
        builder.writeEndDocument();
        return builder.getDocumentNode();
    }

    /** Null, text, one element, or a list of elements. */
    static @Nullable Object valueOf(@Nullable XdmNode document) {
        List<Object> content = document == null ? List.of() : contentOf(document);
        List<Object> elements =
                content.stream().filter(XmlElement.class::isInstance).toList();
        if (elements.isEmpty()) {
            return document == null || content.isEmpty() ? null : document.getStringValue();
        }
        for (Object part : content) {
            if (part instanceof String text && !text.isBlank()) {
                throw new Refusal("it writes the text '" + text.strip() + "' outside of its elements");
            }
        }
        return elements.size() == 1 ? elements.get(0) : elements;
    }

    private static void write(XmlElement element, XMLStreamWriter out) throws XMLStreamException {
        out.writeStartElement("", element.name(), element.namespace());
        out.writeDefaultNamespace(element.namespace());
        int prefixes = 0;
        for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
            QName name = QName.valueOf(attribute.getKey());
            String namespace = name.getNamespaceURI();
            if (namespace.isEmpty()) {
                out.writeAttribute(name.getLocalPart(), attribute.getValue());
            } else {
                String prefix = namespace.equals(XMLConstants.XML_NS_URI) ? "xml" : "a" + ++prefixes;
                out.writeAttribute(prefix, namespace, name.getLocalPart(), attribute.getValue());
            }
        }
        for (Object part : element.content()) {
            if (part instanceof XmlElement child) {
                write(child, out);
            } else {
                out.writeCharacters(part.toString());
            }
        }
        out.writeEndElement();
    }

    private static List<Object> contentOf(XdmNode parent) {
        List<Object> content = new ArrayList<>();
        for (XdmNode child : parent.children()) {
            if (child.getNodeKind() == XdmNodeKind.TEXT) {
                content.add(child.getStringValue());
            } else if (child.getNodeKind() == XdmNodeKind.ELEMENT) {
                Map<String, String> attributes = new LinkedHashMap<>();
                child.axisIterator(Axis.ATTRIBUTE)
                        .forEachRemaining(
                                each -> attributes.put(each.getNodeName().getClarkName(), each.getStringValue()));
                content.add(new XmlElement(
                        child.getNodeName().getNamespace(),
                        child.getNodeName().getLocalName(),
                        attributes,
                        contentOf(child)));
            }
        }
        return content;
    }
}
