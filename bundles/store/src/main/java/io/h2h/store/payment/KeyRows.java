package io.h2h.store.payment;

import io.h2h.store.Transaction;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.UUID;

/** Rows of {@code payment_key} in PostgreSQL's binary {@code COPY} format. */
final class KeyRows {
    private static final byte[] HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(StandardCharsets.ISO_8859_1);
    private static final short FIELDS = 5;
    private static final int UUID_BYTES = 16;
    private static final int ROW_BYTES =
            Short.BYTES + FIELDS * Integer.BYTES + UUID_BYTES + Long.BYTES + 3 * Integer.BYTES;
    private static final int POSTGRES_EPOCH_DAY = (int) LocalDate.of(2000, 1, 1).toEpochDay();

    private final ByteBuffer rows;

    KeyRows(int capacity) {
        rows = ByteBuffer.allocate(HEADER.length + capacity * ROW_BYTES + Short.BYTES)
                .put(HEADER);
    }

    void add(UUID fingerprint, long fileId, int slot, int position, int epochDay) {
        rows.putShort(FIELDS);
        rows.putInt(UUID_BYTES)
                .putLong(fingerprint.getMostSignificantBits())
                .putLong(fingerprint.getLeastSignificantBits());
        rows.putInt(Long.BYTES).putLong(fileId);
        rows.putInt(Integer.BYTES).putInt(slot);
        rows.putInt(Integer.BYTES).putInt(position);
        rows.putInt(Integer.BYTES).putInt(epochDay - POSTGRES_EPOCH_DAY);
    }

    /** False if a slot is taken; then no row went in. */
    boolean copyInto(Transaction tx) {
        if (rows.position() == HEADER.length) {
            return true;
        }
        rows.putShort((short) -1);
        return tx.copyUnlessTaken(
                "COPY payment_key (fingerprint, file_id, slot, position, value_date) FROM STDIN (FORMAT binary)",
                rows.array(),
                rows.position());
    }
}
