package io.h2h.transform;

/** The bounds that several readers share. */
public final class Limits {
    public static final int MAX_CELLS = 512;
    public static final int MAX_CELL_CHARS = 4096;
    public static final int MAX_ROW_CHARS = 16 * 1024;
    public static final int MAX_TITLE_ROWS = 100;
    public static final int MAX_DEPTH = 64;
    /** A little more than a whole sheet, which some exports fill with separators. */
    public static final int MAX_EMPTY_ROWS = 1_100_000;

    /** Continues "the row has". */
    public static final String TOO_MUCH_FOR_A_ROW = "more than " + MAX_CELLS + " cells, " + MAX_CELL_CHARS
            + " characters in a cell or " + MAX_ROW_CHARS + " in all";

    private Limits() {}
}
