package io.h2h.transform.xlsx;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A workbook's table of contents. */
final class Workbook {
    private static final String MAIN_PART = "xl/workbook.xml";
    private static final long MAX_INDEX_BYTES = 4L << 20;
    private static final int MAX_SHEETS = 100;

    private final Map<String, Link> links = new HashMap<>();
    private final List<Sheet> sheets = new ArrayList<>();
    private boolean countsFrom1904;

    record Sheet(String name, String part, boolean hidden) {}

    private record Link(String type, String part) {}

    Workbook(Parts parts) throws IOException {
        if (!parts.has(MAIN_PART)) {
            throw new GatewayException(ErrorCode.FILE_003, "The file is not an .xlsx workbook; save it as one.");
        }
        parts.read("xl/_rels/workbook.xml.rels", MAX_INDEX_BYTES, this::readLinks);
        parts.read(MAIN_PART, MAX_INDEX_BYTES, this::readSheets);
    }

    List<Sheet> sheets() {
        return sheets;
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }

    Optional<String> partOfType(String type) {
        return links.values().stream()
                .filter(link -> link.type().equals(type))
                .map(Link::part)
                .findFirst();
    }

    private Workbook readLinks(XmlCursor xml) throws IOException {
        while (xml.nextAnywhere()) {
            xml.startRecord();
            String type = xml.attribute("Type");
            String target = xml.attribute("Target");
            links.put(
                    xml.attribute("Id"),
                    new Link(
                            type.substring(type.lastIndexOf('/') + 1),
                            target.startsWith("/") ? target.substring(1) : "xl/" + target));
        }
        return this;
    }

    private Workbook readSheets(XmlCursor xml) throws IOException {
        while (xml.nextAnywhere()) {
            xml.startRecord();
            // An extension further down has an element of the same name.
            if (xml.name().equals("workbookPr") && xml.depth() == 2) {
                countsFrom1904 = Parts.isTrue(xml.attribute("date1904"));
            } else if (xml.name().equals("sheet")) {
                addSheet(xml.attribute("name"), links.get(xml.attributeInAnyNamespace("id")), xml.attribute("state"));
            }
        }
        return this;
    }

    private void addSheet(String name, @Nullable Link link, String state) {
        if (link == null) {
            throw Parts.damaged("the sheet " + Problem.quote(name) + " has no content");
        }
        if (sheets.size() == MAX_SHEETS) {
            throw new GatewayException(ErrorCode.FILE_005, "The workbook has more than " + MAX_SHEETS + " sheets.");
        }
        if (link.type().equals("worksheet")) {
            sheets.add(new Sheet(name, link.part(), !state.isEmpty() && !state.equals("visible")));
        }
    }
}
