package io.h2h.guard;

import java.util.ArrayList;
import java.util.List;

/** Splits a line into words by spaces, quotes and backslashes. Nothing else in it has a meaning. */
final class Words {
    static final int MAX_LINE_CHARS = 1 << 20;

    /** Refused outside quotes, since whoever types them expects them to do something. */
    private static final String SCRIPTING = "|;&<>$(){}[]`\n";

    private Words() {}

    static List<String> of(String typed) {
        if (typed.length() > MAX_LINE_CHARS) {
            throw new IllegalArgumentException("A line may have " + MAX_LINE_CHARS + " characters.");
        }
        String line = typed.strip();
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length()) {
            if (isSpace(line.charAt(at))) {
                at++;
            } else {
                StringBuilder word = new StringBuilder();
                at = readWord(line, at, word);
                words.add(word.toString());
            }
        }
        return words;
    }

    /** Returns where it ends. */
    private static int readWord(String line, int start, StringBuilder word) {
        int at = start;
        while (at < line.length() && !isSpace(line.charAt(at))) {
            char next = line.charAt(at++);
            if (next == '\'' || next == '"') {
                int end = line.indexOf(next, at);
                if (end < 0) {
                    throw new IllegalArgumentException("A quote is not closed.");
                }
                word.append(line, at, end);
                at = end + 1;
            } else if (next == '\\' && at < line.length()) {
                word.append(line.charAt(at++));
            } else if (SCRIPTING.indexOf(next) >= 0) {
                throw new IllegalArgumentException(
                        "Pipes, redirection and scripts are for admins; put text in quotes.");
            } else {
                word.append(next);
            }
        }
        return at;
    }

    private static boolean isSpace(char character) {
        return character == ' ' || character == '\t';
    }
}
