package io.h2h.transform.xml;

import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.PROCESSING_INSTRUCTION;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.Limits;
import io.h2h.transform.PieceLimit;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Bounds what a document can make its parser and its reader hold. */
final class DocumentLimits {
    private static final int MAX_RECORD_CHARS = 16 * 1024;
    private static final int MAX_VOCABULARY_CHARS = 64 * 1024;

    private final PieceLimit input;
    private final XMLStreamReader parser;
    private final Set<String> vocabulary = new HashSet<>();
    private int depth;
    private int recordChars;
    private int vocabularyChars;

    DocumentLimits(PieceLimit input, XMLStreamReader parser) {
        this.input = input;
        this.parser = parser;
    }

    int depth() {
        return depth;
    }

    /** For each event, while the parser is on it. */
    void enforce(int event) {
        if (event == START_ELEMENT) {
            input.pieceEnded();
            if (++depth > Limits.MAX_DEPTH) {
                throw fault(ErrorCode.FILE_005, "elements are nested more than " + Limits.MAX_DEPTH + " deep.");
            }
            for (int i = 0; i < parser.getAttributeCount(); i++) {
                remember(parser.getAttributeLocalName(i));
            }
            for (int i = 0; i < parser.getNamespaceCount(); i++) {
                remember(parser.getNamespacePrefix(i));
                remember(parser.getNamespaceURI(i));
            }
        } else if (event == END_ELEMENT) {
            input.pieceEnded();
            depth--;
        } else if (event == PROCESSING_INSTRUCTION) {
            remember(parser.getPITarget());
        } else if (event == DTD) {
            throw fault(ErrorCode.FILE_001, "a DOCTYPE is not allowed.");
        }
    }

    /** The parser keeps every distinct name until the file ends. */
    void remember(@Nullable String name) {
        if (name != null && vocabulary.add(name)) {
            vocabularyChars += name.length();
            if (vocabularyChars > MAX_VOCABULARY_CHARS) {
                throw fault(
                        ErrorCode.FILE_005,
                        "the file's distinct XML names exceed " + MAX_VOCABULARY_CHARS + " characters.");
            }
        }
    }

    void startRecord() {
        recordChars = 0;
    }

    /** Counts the text towards its record. */
    String kept(String text) {
        requireRoomFor(text);
        recordChars += text.length();
        return text;
    }

    void requireRoomFor(String text) {
        if (recordChars + text.length() > MAX_RECORD_CHARS) {
            throw fault(
                    ErrorCode.FILE_005,
                    "one payment or header holds more than " + MAX_RECORD_CHARS + " characters of text.");
        }
    }

    GatewayException fault(ErrorCode code, String sentence) {
        return new GatewayException(Problem.atLine(parser.getLocation().getLineNumber(), code, sentence));
    }
}
