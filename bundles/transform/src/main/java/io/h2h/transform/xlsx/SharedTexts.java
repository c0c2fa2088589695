package io.h2h.transform.xlsx;

import com.google.common.primitives.ImmutableIntArray;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The texts that cells refer to by number. They are joined into pages, as a million strings would weigh too much. */
final class SharedTexts {
    static final long MAX_PART_BYTES = 64L << 20;

    private static final int MAX_CHARS = 24_000_000;
    private static final int MAX_TEXTS = 2_000_000;
    private static final int PAGE_TEXTS = 64;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final List<Page> pages = new ArrayList<>();
    private int count;
    private int chars;

    private record Page(String texts, ImmutableIntArray ends) {}

    SharedTexts load(XmlCursor xml, Room room) throws IOException {
        List<String> page = new ArrayList<>();
        while (xml.nextAnywhere()) {
            if (xml.name().equals("si")) {
                page.add(richText(xml));
                if (page.size() == PAGE_TEXTS) {
                    keep(page, room);
                }
            }
        }
        keep(page, room);
        return this;
    }

    String get(int index) {
        if (index >= count) {
            throw Parts.damaged("a cell refers to a text that is not there");
        }
        Page page = pages.get(index / PAGE_TEXTS);
        int place = index % PAGE_TEXTS;
        return page.texts()
                .substring(
                        place == 0 ? 0 : page.ends().get(place - 1), page.ends().get(place));
    }

    /** Joins the differently styled runs of the current element, without their phonetic guides. */
    static String richText(XmlCursor xml) throws IOException {
        xml.startRecord();
        String text = "";
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
            if (xml.name().equals("t")) {
                text = text.concat(xml.textWithSpaces());
            } else if (xml.name().equals("rPh")) {
                xml.skip();
            }
        }
        return unescape(text);
    }

    static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    private void keep(List<String> page, Room room) throws IOException {
        ImmutableIntArray.Builder ends = ImmutableIntArray.builder(page.size());
        int end = 0;
        for (String text : page) {
            end += text.length();
            ends.add(end);
        }
        count += page.size();
        chars += end;
        if (count > MAX_TEXTS || chars > MAX_CHARS) {
            throw new GatewayException(
                    ErrorCode.FILE_005,
                    "The workbook has more than " + MAX_TEXTS + " distinct texts, or " + MAX_CHARS
                            + " characters in them; CSV has no such limit.");
        }
        room.take((long) Character.BYTES * end + (long) Integer.BYTES * page.size());
        pages.add(new Page(String.join("", page), ends.build()));
        page.clear();
    }
}
