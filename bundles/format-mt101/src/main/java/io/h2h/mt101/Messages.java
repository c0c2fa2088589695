package io.h2h.mt101;

import static io.h2h.api.Problem.quote;

import io.h2h.api.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a file's messages field by field. Prowide's own parser holds a whole message and knows no line numbers,
 * so it is given the header blocks and single fields.
 */
final class Messages {
    private static final String TEXT_BLOCK = "{4:";
    private static final int MAX_FIELD_LINES = 20;
    /** A trailer block, or the sign that separates the messages of an RJE file. */
    private static final Pattern BETWEEN_MESSAGES =
            Pattern.compile("[$\\s\\x01\\x03]++|\\{[5S]:(?:\\{[^{}]*+\\}){0,20}\\}");

    private final Lines lines;
    private @Nullable String line;
    private @Nullable Tag next;
    private Header header = Header.NONE;
    private boolean inBlocks;

    Messages(Lines lines) throws IOException {
        this.lines = lines;
        line = lines.next();
    }

    /** Moves to the first field of the next message; false at the end of the file. */
    boolean nextMessage() throws IOException {
        skipTrailers();
        if (line == null) {
            return false;
        }
        inBlocks = line.startsWith("{");
        header = inBlocks ? readHeader() : Header.NONE;
        next = readField(true);
        return true;
    }

    Header header() {
        return header;
    }

    /** The next field; null at the end of the message. */
    @Nullable
    Tag peek() {
        return next;
    }

    void advance() throws IOException {
        next = readField(false);
    }

    int lineNumber() {
        return next == null ? lines.number() : next.line();
    }

    private void skipTrailers() throws IOException {
        while (line != null) {
            Matcher between = BETWEEN_MESSAGES.matcher(line);
            if (!between.lookingAt()) {
                return;
            }
            continueAt(line, between.end());
        }
    }

    private Header readHeader() throws IOException {
        StringBuilder blocks = new StringBuilder();
        while (line != null && blocks.length() <= Lines.MAX_LINE_CHARS && !line.startsWith(":")) {
            int text = line.indexOf(TEXT_BLOCK);
            if (text >= 0) {
                blocks.append(line, 0, text);
                Header parsed = blocks.isEmpty() ? Header.NONE : Header.parse(blocks.toString(), lines);
                continueAt(line, text + TEXT_BLOCK.length());
                return parsed;
            }
            blocks.append(line);
            line = lines.next();
        }
        throw lines.fault(ErrorCode.FILE_001, "no text block '{4:' follows " + quote(blocks.toString()) + ".");
    }

    private @Nullable Tag readField(boolean first) throws IOException {
        String start = line;
        if (start == null || endsText(start) || (!first && !inBlocks && start.startsWith(":20:"))) {
            endText(start, first);
            return null;
        }
        int colon = start.indexOf(':', 1);
        if (!start.startsWith(":") || colon < 3 || colon > 4) {
            throw lines.fault(ErrorCode.FILE_001, quote(start) + " does not start with a field's tag, such as :20:.");
        }
        Tag tag = new Tag(lines.number(), start.substring(1, colon), new ArrayList<>(2));
        tag.lines().add(Lines.trim(start.substring(colon + 1)));
        for (line = lines.next(); line != null && !line.startsWith(":") && !endsText(line); line = lines.next()) {
            if (tag.lines().size() == MAX_FIELD_LINES) {
                throw tag.fault(ErrorCode.FILE_005, "has more than " + MAX_FIELD_LINES + " lines");
            }
            tag.lines().add(line);
        }
        return tag;
    }

    private static boolean endsText(String line) {
        return line.startsWith("-}")
                || line.equals("-")
                || line.equals("$")
                || line.equals("-$")
                || line.startsWith("{1:");
    }

    private void endText(@Nullable String end, boolean empty) throws IOException {
        if (inBlocks && (end == null || !end.startsWith("-}"))) {
            throw lines.fault(ErrorCode.FILE_001, "the message is cut short: '-}' does not end its text.");
        }
        if (empty) {
            throw lines.fault(ErrorCode.FILE_001, "the message has no fields.");
        }
        if (end != null && end.startsWith("-")) {
            continueAt(end, end.startsWith("-}") ? 2 : 1);
        }
    }

    private void continueAt(String current, int offset) throws IOException {
        String rest = Lines.trim(current.substring(offset));
        line = rest.isEmpty() ? lines.next() : rest;
    }
}
