package io.h2h.soap;

import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.google.common.base.CharMatcher;
import io.h2h.api.Problem;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Walks through one request. Whatever is wrong with it is a {@link Fault}. */
final class Envelope {
    static final String SOAP = "http://schemas.xmlsoap.org/soap/envelope/";
    static final String PAYMENTS = "urn:h2h:payments:v1";

    private static final String NEXT_ACTOR = "http://schemas.xmlsoap.org/soap/actor/next";
    private static final int CDATA_PIECE_CHARS = 8192;

    private final MarkupLimit input;
    private final XMLStreamReader parser;
    private final String operation;

    /** Reads up to the operation's first child. The charset is that of the Content-Type, if it names one. */
    Envelope(InputStream body, @Nullable String charset) {
        input = new MarkupLimit(body);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty("jdk.xml.cdataChunkSize", CDATA_PIECE_CHARS);
        try {
            parser = charset == null
                    ? factory.createXMLStreamReader(input)
                    : factory.createXMLStreamReader(input, charset);
        } catch (XMLStreamException e) {
            throw notXml(e);
        }
        enterBody();
        if (!nextChild()) {
            throw fault("The Body names no operation.");
        }
        operation = name();
    }

    String operation() {
        return operation;
    }

    /** Reads the current element's children, each a text, to its end. */
    Map<String, String> texts(List<String> allowed) {
        return textsBefore("", allowed);
    }

    /** Reads children that are texts up to the start of {@code last}, which must come unless it is empty. */
    Map<String, String> textsBefore(String last, List<String> allowed) {
        String parent = parser.getLocalName();
        Map<String, String> texts = new HashMap<>();
        while (nextChild()) {
            String name = name();
            if (name.equals(last)) {
                return texts;
            }
            if (!allowed.contains(name)) {
                throw fault(parent + " has no element " + Problem.quote(name) + "; it has " + allowed
                        + (last.isEmpty() ? "." : " and then " + last + "."));
            }
            if (texts.put(name, text()) != null) {
                throw fault(name + " is given twice.");
            }
        }
        if (!last.isEmpty()) {
            throw fault(last + " is missing.");
        }
        return texts;
    }

    /** The next piece of the current element's text, valid until the next call; null at the element's end. */
    @Nullable
    CharBuffer nextText() {
        for (int event = advance(); event != END_ELEMENT; event = advance()) {
            if (event == START_ELEMENT) {
                throw fault("Text is expected here, not the element " + Problem.quote(parser.getLocalName()) + ".");
            }
            if (parser.isCharacters() || event == XMLStreamReader.CDATA) {
                return CharBuffer.wrap(parser.getTextCharacters(), parser.getTextStart(), parser.getTextLength());
            }
        }
        return null;
    }

    /** Says that a block of a file has been decoded, which earns the input for the next. */
    void blockDecoded() {
        input.renew();
    }

    /** Reads the closing tags. Nothing may be done for a request before this has returned. */
    void finish() {
        while (parser.getEventType() != XMLStreamReader.END_DOCUMENT) {
            if (nextChild()) {
                throw fault(Problem.quote(parser.getLocalName()) + " follows the end of the request.");
            }
        }
    }

    Fault fault(String sentence) {
        return Fault.malformed("Line " + parser.getLocation().getLineNumber() + ": " + sentence);
    }

    private void enterBody() {
        if (!nextChild() || !parser.getLocalName().equals("Envelope")) {
            throw fault("The request is not a SOAP Envelope.");
        }
        if (!SOAP.equals(parser.getNamespaceURI())) {
            throw Fault.versionMismatch();
        }
        if (nextChild() && isSoap("Header")) {
            while (nextChild()) {
                skipHeader();
            }
            nextChild();
        }
        if (!isSoap("Body")) {
            throw fault("The Envelope has no Body.");
        }
    }

    private void skipHeader() {
        String must =
                String.valueOf(parser.getAttributeValue(SOAP, "mustUnderstand")).strip();
        String actor = parser.getAttributeValue(SOAP, "actor");
        if ((must.equals("1") || must.equals("true")) && (actor == null || actor.equals(NEXT_ACTOR))) {
            throw Fault.notUnderstood(parser.getLocalName());
        }
        for (int depth = 1; depth > 0; ) {
            int event = advance();
            depth += event == START_ELEMENT ? 1 : event == END_ELEMENT ? -1 : 0;
        }
    }

    private boolean isSoap(String name) {
        return parser.isStartElement()
                && SOAP.equals(parser.getNamespaceURI())
                && parser.getLocalName().equals(name);
    }

    private String name() {
        if (!PAYMENTS.equals(parser.getNamespaceURI())) {
            throw fault(Problem.quote(parser.getLocalName()) + " must be in the namespace " + PAYMENTS + ".");
        }
        return parser.getLocalName();
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (CharBuffer piece = nextText(); piece != null; piece = nextText()) {
            text.append(piece);
        }
        return text.toString().strip();
    }

    private boolean nextChild() {
        while (true) {
            int event = advance();
            if (event == START_ELEMENT || event == END_ELEMENT || event == XMLStreamReader.END_DOCUMENT) {
                return event == START_ELEMENT;
            }
            if ((parser.isCharacters() || event == XMLStreamReader.CDATA)
                    && !parser.getText().isBlank()) {
                throw fault("The text " + Problem.quote(parser.getText().strip()) + " is outside any field.");
            }
        }
    }

    private int advance() {
        try {
            int event = parser.next();
            if (event == DTD) {
                throw fault("A SOAP message may not have a DOCTYPE.");
            }
            return event;
        } catch (XMLStreamException e) {
            throw notXml(e);
        }
    }

    private static Fault notXml(XMLStreamException e) {
        return Fault.malformed("The request is not well-formed XML: "
                + CharMatcher.whitespace().collapseFrom(String.valueOf(e.getMessage()), ' '));
    }
}
