package io.h2h.transform.xml;

import static com.google.common.base.Strings.nullToEmpty;
import static javax.xml.stream.XMLStreamConstants.ATTRIBUTE;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.NAMESPACE;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.google.common.primitives.Chars;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import javax.xml.stream.XMLStreamReader;

/** A run of a parser's events, kept so that another thread can go through them. */
final class EventBlock {
    private static final int FULL_EVENTS = 8_192;
    private static final int FULL_CHARS = 128 * 1024;

    /** Each event's kind, then its line or, for text, its length. */
    private int[] events = new int[0];

    private final List<String> names = new ArrayList<>();
    private char[] text = new char[0];
    private int numbers;
    private int textLength;
    private int attributeChars;

    /** Hears of a tag's namespaces and attributes before the tag. */
    interface Listener {
        void namespace(String prefix, String namespace);

        void attribute(String namespace, String name, String value);

        void start(String namespace, String name, int line);

        void text(char[] chars, int offset, int length);

        void end(int line);
    }

    /** Keeps the event that the parser is on. Comments and processing instructions are left out. */
    void add(int event, XMLStreamReader parser) {
        if (event == START_ELEMENT) {
            addStart(parser);
        } else if (event == END_ELEMENT) {
            add(END_ELEMENT, parser.getLocation().getLineNumber());
        } else if (event == CHARACTERS || event == CDATA) {
            int length = parser.getTextLength();
            text = Chars.ensureCapacity(text, textLength + length, textLength);
            System.arraycopy(parser.getTextCharacters(), parser.getTextStart(), text, textLength, length);
            textLength += length;
            add(CHARACTERS, length);
        }
    }

    boolean isFull() {
        return numbers >= 2 * FULL_EVENTS || textLength + attributeChars >= FULL_CHARS;
    }

    /** Leaves the block empty, even if the listener fails. */
    void drainTo(Listener listener) {
        try {
            replay(listener);
        } finally {
            names.clear();
            numbers = 0;
            textLength = 0;
            attributeChars = 0;
        }
    }

    private void replay(Listener listener) {
        Iterator<String> name = names.iterator();
        int offset = 0;
        for (int i = 0; i < numbers; i += 2) {
            int number = events[i + 1];
            switch (events[i]) {
                case NAMESPACE -> listener.namespace(name.next(), name.next());
                case ATTRIBUTE -> listener.attribute(name.next(), name.next(), name.next());
                case START_ELEMENT -> listener.start(name.next(), name.next(), number);
                case END_ELEMENT -> listener.end(number);
                default -> {
                    listener.text(text, offset, number);
                    offset += number;
                }
            }
        }
    }

    private void addStart(XMLStreamReader parser) {
        for (int i = 0; i < parser.getNamespaceCount(); i++) {
            names.add(nullToEmpty(parser.getNamespacePrefix(i)));
            names.add(nullToEmpty(parser.getNamespaceURI(i)));
            add(NAMESPACE, 0);
        }
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            String value = parser.getAttributeValue(i);
            names.add(nullToEmpty(parser.getAttributeNamespace(i)));
            names.add(parser.getAttributeLocalName(i));
            names.add(value);
            attributeChars += value.length();
            add(ATTRIBUTE, 0);
        }
        names.add(nullToEmpty(parser.getNamespaceURI()));
        names.add(parser.getLocalName());
        add(START_ELEMENT, parser.getLocation().getLineNumber());
    }

    private void add(int event, int number) {
        events = Ints.ensureCapacity(events, numbers + 2, numbers);
        events[numbers++] = event;
        events[numbers++] = number;
    }
}
