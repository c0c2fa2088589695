package io.h2h.transform.records;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.util.List;

/**
 * One value of a record, with the type that its format gave it.
 *
 * @param shownCurrency the code or sign that a sheet shows beside a number; otherwise empty
 */
public record Cell(Kind kind, String text, String shownCurrency) {
    /** The digits that a spreadsheet keeps of a number. */
    public static final int SHEET_DIGITS = 15;

    public static final Cell EMPTY = new Cell(Kind.TEXT, "");
    public static final Cell ABSENT = new Cell(Kind.ABSENT, "");

    private static final CharMatcher PADDING = CharMatcher.whitespace();
    private static final int MAX_PLAIN_SCALE = 40;

    public enum Kind {
        /** The file has no such field. */
        ABSENT,
        TEXT,
        /** A decimal with all the digits that its sender wrote. */
        NUMBER,
        /** A decimal whose last digits are zeros that an exponent stands for. */
        ROUNDED_NUMBER,
        /** A decimal that may have lost leading zeros, and digits after the fifteenth. */
        SHEET_NUMBER,
        /** In ISO form, with a time unless that is midnight. */
        DATE,
        /** The text says why, continuing a sentence that starts with the field's name. */
        UNREADABLE
    }

    public Cell(Kind kind, String text) {
        this(kind, text, "");
    }

    public static Cell text(String text) {
        return new Cell(Kind.TEXT, trim(text));
    }

    /** An extreme exponent is kept as such, since written out it could fill the memory. */
    public static Cell number(Kind kind, BigDecimal value) {
        boolean extreme = value.scale() > MAX_PLAIN_SCALE || value.scale() < -MAX_PLAIN_SCALE;
        return new Cell(kind, extreme ? value.toString() : value.toPlainString());
    }

    public static Cell unreadable(String complaint) {
        return new Cell(Kind.UNREADABLE, complaint);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public static String trim(String text) {
        return PADDING.trimFrom(text);
    }

    static Cell at(List<Cell> row, int place) {
        return place < row.size() ? row.get(place) : EMPTY;
    }

    boolean isNumber() {
        return kind == Kind.NUMBER || kind == Kind.ROUNDED_NUMBER || kind == Kind.SHEET_NUMBER;
    }
}
