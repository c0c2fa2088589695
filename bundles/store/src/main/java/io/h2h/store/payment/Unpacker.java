package io.h2h.store.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.time.LocalDate;

/** Reads what {@link Packer} wrote. */
final class Unpacker {
    private final String[] previous = new String[Packer.COLUMNS];
    private final byte[] bytes;
    private int position;
    private long lastDay;
    private LocalDate lastDate = LocalDate.EPOCH;

    Unpacker(byte[] bytes) {
        this.bytes = bytes;
        long layout = number();
        if (layout != Packer.LAYOUT) {
            throw new GatewayException(
                    ErrorCode.SYS_004, "Payments are stored in layout " + layout + ", which needs a newer release.");
        }
    }

    long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    int integer() {
        return (int) number();
    }

    String text(int column) {
        int length = integer() - 1;
        if (length >= 0) {
            previous[column] = new String(bytes, position, length, UTF_8);
            position += length;
        }
        return previous[column];
    }

    LocalDate date() {
        long day = number();
        if (day != lastDay) {
            lastDate = LocalDate.ofEpochDay(day);
            lastDay = day;
        }
        return lastDate;
    }

    /** Passes over the next texts if each repeats its column. */
    boolean skipRepeats(int texts) {
        for (int i = 0; i < texts; i++) {
            if (bytes[position + i] != 0) {
                return false;
            }
        }
        position += texts;
        return true;
    }
}
