package io.h2h.transform.json;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.transform.records.Cell;
import io.h2h.transform.records.Headings;
import io.h2h.transform.records.NamedRecords;
import io.h2h.transform.records.StatedTotals;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in the object around one file's payments. A name inside another object is written {@code outer.inner}. */
final class Envelope {
    static final String KEY = "envelope";

    private static final String PAYMENTS = "payments";
    private static final String MESSAGE_ID = "messageId";
    private static final String COUNT = "count";
    private static final String TOTAL = "total";
    private static final Map<String, List<String>> USUAL_NAMES = Map.of(
            MESSAGE_ID, List.of("messageid", "msgid"),
            COUNT, List.of("count", "nboftxs"),
            TOTAL, List.of("total", "totals", "controlsum", "ctrlsum"));

    private final String payments;
    private final Map<String, String> roles = new HashMap<>();
    private final Map<String, String> awaited = new LinkedHashMap<>();

    Envelope(Settings step) {
        Settings names = step.section(KEY);
        names.allowOnly(PAYMENTS, MESSAGE_ID, COUNT, TOTAL);
        payments = names.text(PAYMENTS, PAYMENTS).strip();
        if (payments.isEmpty()) {
            throw new InvalidSetting(PAYMENTS, "must name the list of payments");
        }
        USUAL_NAMES.forEach((role, usual) -> {
            if (!names.has(role)) {
                usual.forEach(name -> roles.putIfAbsent(name, role));
            } else if (!names.text(role).isBlank()) {
                roles.put(Headings.key(names.text(role)), role);
                awaited.put(role, names.text(role));
            }
        });
    }

    boolean isPayments(String path) {
        return payments.equalsIgnoreCase(path);
    }

    boolean leadsToPayments(String path) {
        return payments.regionMatches(true, 0, path + ".", 0, path.length() + 1);
    }

    /** Drops the objects that lead to the list. */
    String localName(String path) {
        int start = 0;
        for (int dot = path.indexOf('.');
                dot >= 0 && leadsToPayments(path.substring(0, dot));
                dot = path.indexOf('.', start)) {
            start = dot + 1;
        }
        return path.substring(start);
    }

    boolean declares(String path) {
        return roles.containsKey(Headings.key(path));
    }

    void declare(String prefix, Map<?, ?> fields, StatedTotals totals, int line) {
        fields.forEach((name, value) -> {
            String role = roles.get(Headings.key(prefix + name));
            if (role != null && value != null) {
                awaited.remove(role);
                declareOne(role, value, totals, line);
            } else if (value instanceof Map<?, ?> nested) {
                declare(prefix + name + ".", nested, totals, line);
            }
        });
    }

    /** What the profile names must be there, or its check would silently lapse. */
    void requireMapped() {
        if (!awaited.isEmpty()) {
            throw new GatewayException(
                    ErrorCode.FILE_001,
                    "The file has no "
                            + Problem.quote(awaited.values().iterator().next()) + " beside its payments.");
        }
    }

    private static void declareOne(String role, Object value, StatedTotals totals, int line) {
        Cell cell = NamedRecords.cellOf(value);
        switch (role) {
            case MESSAGE_ID -> totals.messageId(cell, line);
            case COUNT -> totals.count(cell, line);
            default -> totals.sum(sumOf(value, totals, line), line);
        }
    }

    /** One amount, or one for each currency. */
    private static BigDecimal sumOf(@Nullable Object value, StatedTotals totals, int line) {
        if (value instanceof Map<?, ?> byCurrency) {
            return byCurrency.values().stream()
                    .map(part -> sumOf(part, totals, line))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
        }
        return totals.amount(NamedRecords.cellOf(value), line);
    }
}
