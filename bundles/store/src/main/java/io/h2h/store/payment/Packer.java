package io.h2h.store.payment;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes the stored layout: variable-length numbers, and text that costs one byte when it repeats its column. */
final class Packer {
    static final byte LAYOUT = 1;
    static final int COLUMNS = 40;

    private final @Nullable String[] previous = new String[COLUMNS];
    private byte[] bytes;
    private int size;

    Packer(int expectedBytes) {
        bytes = new byte[expectedBytes + 16];
        number(LAYOUT);
    }

    void number(long value) {
        reserve(10);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    void text(int column, String value) {
        if (value.equals(previous[column])) {
            number(0);
            return;
        }
        previous[column] = value;
        byte[] encoded = value.getBytes(UTF_8);
        number(encoded.length + 1L);
        reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, size, encoded.length);
        size += encoded.length;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
        }
    }
}
