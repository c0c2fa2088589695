package io.h2h.acknack;

import com.google.common.xml.XmlEscapers;
import io.h2h.host.mapping.XmlElement;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * The header is the document. Payments and then the footer take the place of its element {@code payments-here}, or
 * else end its root. An object stands for an element for each of its fields.
 */
final class XmlLayout implements Layout {
    private static final String MARK = "payments-here";
    /** No escaped text can hold it. */
    private static final String GAP = "<>";

    @Override
    public Body start(@Nullable Object header, Writer out) throws IOException {
        List<XmlElement> roots = header == null ? List.of() : elementsOf(header, "");
        if (roots.size() != 1) {
            throw new Misfit("no single root element");
        }
        XmlElement root = roots.get(0);
        List<String> markedIn = new ArrayList<>();
        StringBuilder frame = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        write(root, "", frame, markedIn);
        if (markedIn.size() > 1) {
            throw new Misfit(MARK + " more than once");
        }
        String namespace = markedIn.isEmpty() ? root.namespace() : markedIn.get(0);
        int gap = markedIn.isEmpty() ? frame.lastIndexOf("</") : frame.indexOf(GAP);
        String rest = frame.substring(gap).replace(GAP, "") + "\n";
        out.append(frame, 0, gap);
        return new Body() {
            @Override
            public void add(Object payment) throws IOException {
                StringBuilder xml = new StringBuilder();
                List<String> marks = new ArrayList<>();
                elementsOf(payment, namespace).forEach(element -> write(element, namespace, xml, marks));
                if (!marks.isEmpty()) {
                    throw new Misfit(MARK + ", which belongs in the header");
                }
                out.append(xml);
            }

            @Override
            public void end(@Nullable Object footer) throws IOException {
                if (footer != null) {
                    add(footer);
                }
                out.write(rest);
            }
        };
    }

    private static List<XmlElement> elementsOf(Object value, String namespace) {
        List<XmlElement> elements = new ArrayList<>();
        for (Object item : Layout.listOf(value)) {
            for (Object part :
                    item instanceof Map ? XmlElement.of(namespace, "all", item).content() : Layout.listOf(item)) {
                if (!(part instanceof XmlElement element)) {
                    throw new Misfit("text where an element belongs");
                }
                elements.add(element);
            }
        }
        return elements;
    }

    private static void write(XmlElement element, String outerNamespace, StringBuilder xml, List<String> markedIn) {
        if (element.name().equals(MARK)) {
            markedIn.add(outerNamespace);
            xml.append(GAP);
            return;
        }
        // Only an object can have it, which has no other way to name its namespace.
        String namespace = element.attributes()
                .getOrDefault("xmlns", element.namespace().isEmpty() ? outerNamespace : element.namespace());
        xml.append('<').append(element.name());
        if (!namespace.equals(outerNamespace)) {
            attribute("xmlns", namespace, xml);
        }
        int prefixes = 0;
        for (Map.Entry<String, String> each : element.attributes().entrySet()) {
            QName name = QName.valueOf(each.getKey());
            if (name.getNamespaceURI().equals(XMLConstants.XML_NS_URI)) {
                attribute("xml:" + name.getLocalPart(), each.getValue(), xml);
            } else if (!name.getNamespaceURI().isEmpty()) {
                String prefix = "a" + ++prefixes;
                attribute("xmlns:" + prefix, name.getNamespaceURI(), xml);
                attribute(prefix + ":" + name.getLocalPart(), each.getValue(), xml);
            } else if (!each.getKey().equals("xmlns")) {
                attribute(each.getKey(), each.getValue(), xml);
            }
        }
        xml.append('>');
        for (Object part : element.content()) {
            if (part instanceof XmlElement child) {
                write(child, namespace, xml, markedIn);
            } else {
                xml.append(XmlEscapers.xmlContentEscaper().escape(part.toString()));
            }
        }
        xml.append("</").append(element.name()).append('>');
    }

    private static void attribute(String name, String value, StringBuilder xml) {
        xml.append(' ')
                .append(name)
                .append("=\"")
                .append(XmlEscapers.xmlAttributeEscaper().escape(value))
                .append('"');
    }
}
