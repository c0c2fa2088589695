package io.h2h.store.payment;

import io.h2h.api.step.PaymentEntry;
import io.h2h.store.file.FileIds;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A payment, by its file and its position there, from 0. */
public record PaymentId(long fileId, int position) implements Comparable<PaymentId> {
    private static final Pattern TEXT = Pattern.compile("([^-]+)-([1-9]\\d{0,8})");

    public static Optional<PaymentId> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? FileIds.parse(parts.group(1)).map(file -> new PaymentId(file, Integer.parseInt(parts.group(2)) - 1))
                : Optional.empty();
    }

    @Override
    public int compareTo(PaymentId other) {
        return fileId == other.fileId ? Integer.compare(position, other.position) : Long.compare(fileId, other.fileId);
    }

    /** As operators, partners and the core see it. */
    @Override
    public String toString() {
        return PaymentEntry.id(FileIds.text(fileId), position);
    }
}
