package io.h2h.nacha;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts text into records: at its line ends or, if the first record has none, every 94 characters. */
final class Records {
    private static final int MAX_GAP_CHARS = 4096;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char DOS_END_OF_FILE = 0x1a;
    private static final int END = -1;

    private final Reader text;
    private final Charset encoding;
    private final char[] buffer = new char[8192];
    private final char[] record = new char[AchRecord.LENGTH];
    private int position;
    private int filled;
    private int line = 1;
    private long count;
    private boolean hasLineEnds;

    Records(InputStream content, Charset encoding) {
        this.encoding = encoding;
        text = new InputStreamReader(content, encoding.newDecoder());
    }

    long count() {
        return count;
    }

    /** Null at the end of the file. */
    @Nullable
    AchRecord next() throws IOException {
        skipGap();
        if (peek() == END) {
            return null;
        }
        int length = 0;
        for (int c = peek(); length < record.length && !endsLine(c); c = peek()) {
            record[length++] = (char) c;
            position++;
        }
        Arrays.fill(record, length, record.length, ' ');
        AchRecord next = new AchRecord(line, new String(record));
        count++;
        endRecord();
        return next;
    }

    private void endRecord() throws IOException {
        for (int spaces = 0; peek() == ' ' || peek() == DOS_END_OF_FILE; spaces++) {
            limitGap(spaces);
            position++;
        }
        if (endsLine(peek())) {
            hasLineEnds = true;
        } else if (hasLineEnds) {
            throw new GatewayException(Problem.atLine(
                    line, ErrorCode.FILE_001, "the record is longer than " + AchRecord.LENGTH + " characters."));
        } else {
            line++;
        }
    }

    /** Passes line ends and empty lines. A record never starts with a space. */
    private void skipGap() throws IOException {
        int previous = END;
        for (int gap = 0; isGap(peek()); gap++) {
            limitGap(gap);
            int c = buffer[position++];
            if (c == '\r' || (c == '\n' && previous != '\r')) {
                line++;
            }
            previous = c;
        }
    }

    private void limitGap(int chars) {
        if (chars > MAX_GAP_CHARS) {
            throw new GatewayException(Problem.atLine(
                    line,
                    ErrorCode.FILE_005,
                    "more than " + MAX_GAP_CHARS + " spaces and line ends stand between two records."));
        }
    }

    private static boolean isGap(int c) {
        return c == '\r' || c == '\n' || c == ' ' || c == '\t' || c == BYTE_ORDER_MARK || c == DOS_END_OF_FILE;
    }

    private static boolean endsLine(int c) {
        return c == '\r' || c == '\n' || c == END;
    }

    private int peek() throws IOException {
        if (position == filled) {
            position = 0;
            try {
                filled = Math.max(0, text.read(buffer));
            } catch (CharacterCodingException e) {
                throw new GatewayException(
                        ErrorCode.FILE_001,
                        "At or after line " + line + ", the file is not " + encoding
                                + " text. NACHA asks for ASCII; anything else needs the profile's 'encoding'.");
            }
        }
        return position == filled ? END : buffer[position];
    }
}
