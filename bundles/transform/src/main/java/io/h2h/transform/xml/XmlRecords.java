package io.h2h.transform.xml;

import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.step.StepContext;
import io.h2h.host.mapping.XmlElement;
import io.h2h.transform.spec.Records;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.stream.XMLStreamReader;

/**
 * The elements of one name as records for a transform. Their header is the rest of the document so far, without the
 * batches before the current one.
 */
public final class XmlRecords {
    private static final int MAX_CHARS = 64 * 1024;
    private static final int MAX_NOTED_NAMES = 20;

    private final XmlCursor cursor;
    private final XMLStreamReader parser;
    private final String recordName;
    private final Records records;
    private final List<Part> open = new ArrayList<>();
    private final Set<String> namesAfterRecords = new TreeSet<>();
    private boolean headerChanged;
    private int headerChars;
    private int recordChars;

    /** An element outside the records. */
    private static final class Part {
        final XmlElement element;
        final List<Part> children = new ArrayList<>();
        int chars;
        boolean holdsRecords;
        boolean isParentOfRecords;
        String strangerAfterRecord = "";

        Part(XmlElement element) {
            this.element = element;
        }

        XmlElement snapshot() {
            List<Object> content = new ArrayList<>(element.content());
            children.forEach(child -> content.add(child.snapshot()));
            return new XmlElement(element.namespace(), element.name(), element.attributes(), content);
        }

        int allChars() {
            return chars + children.stream().mapToInt(Part::allChars).sum();
        }
    }

    private XmlRecords(XmlCursor cursor, String recordName, Records records) {
        this.cursor = cursor;
        this.parser = cursor.parser();
        this.recordName = recordName;
        this.records = records;
    }

    public static void read(InputStream content, String recordName, Records records, StepContext context)
            throws IOException {
        try (XmlCursor cursor = new XmlCursor(content)) {
            XmlRecords reader = new XmlRecords(cursor, recordName, records);
            reader.readDocument();
            if (!reader.namesAfterRecords.isEmpty()) {
                context.note("Elements after the records: " + String.join(", ", reader.namesAfterRecords));
            }
        }
    }

    private void readDocument() throws IOException {
        for (int event = cursor.advanceLoosely(); event != END_DOCUMENT; event = cursor.advanceLoosely()) {
            if (event == START_ELEMENT && cursor.name().equals(recordName)) {
                readRecord();
            } else if (event == START_ELEMENT) {
                openPart();
            } else if (event == END_ELEMENT) {
                Part closed = open.remove(open.size() - 1);
                if (open.isEmpty()) {
                    records.header(closed.snapshot());
                }
            } else if (XmlCursor.isText(event)
                    && !open.isEmpty()
                    && (!parser.isWhiteSpace() || !innermost().element.content().isEmpty())) {
                innermost().element.content().add(parser.getText());
                spendOnHeader(innermost(), parser.getTextLength());
            }
        }
    }

    private void openPart() {
        if (cursor.name().equalsIgnoreCase(recordName)) {
            throw cursor.fault(ErrorCode.FILE_001, Problem.quote(cursor.name()) + " must be spelt " + recordName + ".");
        }
        Part part = new Part(started());
        if (!open.isEmpty()) {
            innermost().children.add(part);
            if (innermost().isParentOfRecords) {
                innermost().strangerAfterRecord = cursor.name();
                if (namesAfterRecords.size() < MAX_NOTED_NAMES) {
                    namesAfterRecords.add(cursor.name());
                }
            }
        }
        open.add(part);
        spendOnHeader(part, charsOf(part.element));
    }

    private void readRecord() throws IOException {
        if (!open.isEmpty()) {
            if (!innermost().strangerAfterRecord.isEmpty()) {
                throw cursor.fault(
                        ErrorCode.FILE_001,
                        Problem.quote(innermost().strangerAfterRecord) + " stands between " + recordName
                                + " elements, and would not be read.");
            }
            innermost().isParentOfRecords = true;
            forgetEarlierBatches();
            if (headerChanged) {
                records.header(open.get(0).snapshot());
                headerChanged = false;
            }
        }
        int line = cursor.line();
        recordChars = 0;
        records.record(wholeElement(), line);
    }

    private void forgetEarlierBatches() {
        for (int i = 1; i < open.size(); i++) {
            Part batch = open.get(i);
            if (!batch.holdsRecords) {
                batch.holdsRecords = true;
                List<Part> siblings = open.get(i - 1).children;
                List<Part> earlier = siblings.stream()
                        .filter(part -> !part.equals(batch)
                                && (part.holdsRecords || part.element.name().equals(batch.element.name())))
                        .toList();
                headerChars -= earlier.stream().mapToInt(Part::allChars).sum();
                siblings.removeAll(earlier);
            }
        }
    }

    private XmlElement wholeElement() throws IOException {
        XmlElement element = started();
        spendOnRecord(charsOf(element));
        for (int event = cursor.advanceLoosely(); event != END_ELEMENT; event = cursor.advanceLoosely()) {
            if (event == START_ELEMENT) {
                element.content().add(wholeElement());
            } else if (XmlCursor.isText(event)) {
                spendOnRecord(1 + parser.getTextLength());
                element.content().add(parser.getText());
            }
        }
        return element;
    }

    /** With no content yet. */
    private XmlElement started() {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < parser.getAttributeCount(); i++) {
            attributes.put(parser.getAttributeName(i).toString(), parser.getAttributeValue(i));
        }
        return new XmlElement(cursor.namespace(), cursor.name(), attributes, new ArrayList<>());
    }

    private Part innermost() {
        return open.get(open.size() - 1);
    }

    private static int charsOf(XmlElement element) {
        int chars = element.name().length() + "</>".length();
        for (Map.Entry<String, String> attribute : element.attributes().entrySet()) {
            chars += attribute.getKey().length() + attribute.getValue().length();
        }
        return chars;
    }

    private void spendOnHeader(Part part, int chars) {
        part.chars += chars;
        headerChars += chars;
        headerChanged = true;
        if (headerChars > MAX_CHARS) {
            throw cursor.fault(
                    ErrorCode.FILE_005,
                    "more than " + MAX_CHARS + " characters stand outside the " + recordName + " elements.");
        }
    }

    private void spendOnRecord(int chars) {
        recordChars += chars;
        if (recordChars > MAX_CHARS) {
            throw cursor.fault(
                    ErrorCode.FILE_005, "one " + recordName + " holds more than " + MAX_CHARS + " characters.");
        }
    }
}
