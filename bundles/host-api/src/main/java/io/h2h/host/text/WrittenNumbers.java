package io.h2h.host.text;

/** Numbers as people and spreadsheets group their digits. */
public final class WrittenNumbers {
    private static final String GROUP_MARKS = " \u00A0\u202F\u2009'\u2019";

    private WrittenNumbers() {}

    /**
     * The text without its thousands marks, and with a point for its decimal mark. Empty if the marks are misplaced.
     * Whether the rest is a number is for the caller to check.
     */
    public static String withPointOnly(String text, char decimalMark) {
        char groupMark = decimalMark == '.' ? ',' : '.';
        int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        int decimals = text.indexOf(decimalMark);
        int end = decimals < 0 ? text.length() : decimals;
        int firstMark = start;
        while (firstMark < end && isDigit(text.charAt(firstMark))) {
            firstMark++;
        }
        if (firstMark >= end) {
            return text.replace(decimalMark, '.');
        }
        char mark = text.charAt(firstMark);
        if ((mark != groupMark && GROUP_MARKS.indexOf(mark) < 0) || !isGrouped(text, start, end, mark)) {
            return "";
        }
        String whole = text.substring(0, end).replace(String.valueOf(mark), "");
        return whole + text.substring(end).replace(decimalMark, '.');
    }

    /** In threes, as 1,234,567, or the Indian way, as 12,34,567. */
    private static boolean isGrouped(String text, int start, int end, char mark) {
        return end - start > 4
                && text.charAt(end - 4) == mark
                && text.charAt(start) != '0'
                && text.charAt(start) != mark
                && (hasMarkEvery(4, text, start, end, mark) || hasMarkEvery(3, text, start, end, mark));
    }

    private static boolean hasMarkEvery(int step, String text, int start, int end, char mark) {
        for (int i = start; i < end; i++) {
            int beforeLastMark = end - 4 - i;
            boolean markBelongs = beforeLastMark >= 0 && beforeLastMark % step == 0;
            if (markBelongs ? text.charAt(i) != mark : !isDigit(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
