package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.transform.Limits;

/** Bounds the rows that cost time and yield no payment. A double-spaced file stays within it at any length. */
public final class EmptyRows {
    private long allowed = Limits.MAX_EMPTY_ROWS;

    public void empty() {
        if (--allowed < 0) {
            throw new GatewayException(
                    ErrorCode.FILE_005, "The file has more than " + Limits.MAX_EMPTY_ROWS + " empty rows.");
        }
    }

    public void filled() {
        allowed += 2;
    }
}
