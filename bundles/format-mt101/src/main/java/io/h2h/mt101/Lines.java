package io.h2h.mt101;

import static io.h2h.api.Problem.quote;

import com.google.common.base.CharMatcher;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The lines of a file that hold anything, without the spaces around them. */
final class Lines {
    static final int MAX_LINE_CHARS = 4096;
    private static final int MAX_EMPTY_LINES = 1000;
    /** With the byte order mark, and the marks that DOS and SWIFT's own batch files put around a message. */
    private static final CharMatcher PADDING = CharMatcher.anyOf(" \t\u00A0\uFEFF\u0001\u0003\u001A");

    private static final CharMatcher CONTROL = CharMatcher.javaIsoControl().and(CharMatcher.noneOf("\t\u0001\u0003"));

    private final Reader text;
    private final Charset encoding;
    private final char[] buffer = new char[8192];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int filled;
    private int number;
    private boolean afterReturn;

    Lines(InputStream content, Charset encoding) {
        this.encoding = encoding;
        text = new InputStreamReader(content, encoding.newDecoder());
    }

    /** Null at the end of the file. */
    @Nullable
    String next() throws IOException {
        for (int empty = 0; empty <= MAX_EMPTY_LINES; empty++) {
            if (!readLine()) {
                return null;
            }
            String content = trim(line);
            if (CONTROL.matchesAnyOf(content)) {
                throw fault(ErrorCode.FILE_001, quote(content) + " holds a control character.");
            }
            if (!content.isEmpty()) {
                return content;
            }
        }
        throw fault(ErrorCode.FILE_005, "more than " + MAX_EMPTY_LINES + " lines in a row are empty.");
    }

    static String trim(CharSequence text) {
        return PADDING.trimFrom(text);
    }

    /** Of the line last read. */
    int number() {
        return number;
    }

    GatewayException fault(ErrorCode code, String sentence) {
        return new GatewayException(Problem.atLine(number, code, sentence));
    }

    private boolean readLine() throws IOException {
        line.setLength(0);
        if (afterReturn && hasMore() && buffer[position] == '\n') {
            position++;
        }
        if (!hasMore()) {
            return false;
        }
        number++;
        while (hasMore()) {
            int start = position;
            while (position < filled && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            line.append(buffer, start, position - start);
            if (line.length() > MAX_LINE_CHARS) {
                throw fault(ErrorCode.FILE_005, "the line is longer than " + MAX_LINE_CHARS + " characters.");
            }
            if (position < filled) {
                afterReturn = buffer[position++] == '\r';
                break;
            }
        }
        return true;
    }

    private boolean hasMore() throws IOException {
        if (position == filled) {
            position = 0;
            try {
                filled = Math.max(0, text.read(buffer));
            } catch (CharacterCodingException e) {
                throw new GatewayException(
                        ErrorCode.FILE_001,
                        "At or after line " + Math.max(1, number) + ", the file is not " + encoding
                                + " text. Keep to SWIFT's characters, or have the profile state its 'encoding'.");
            }
        }
        return position < filled;
    }
}
