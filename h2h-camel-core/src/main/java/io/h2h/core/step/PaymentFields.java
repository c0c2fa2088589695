package io.h2h.core.step;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** A payment's fields by name, for showing people what changed. */
public final class PaymentFields {
    private PaymentFields() {}

    public static Map<String, String> of(Payment payment) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("reference", payment.reference());
        fields.put("batch", payment.batchId());
        fields.put("instruction", payment.instructionId());
        put(fields, "debtor", payment.debtor());
        put(fields, "creditor", payment.creditor());
        fields.put("amount", payment.amount().toPlainString());
        fields.put("currency", payment.currency());
        fields.put("value date", payment.valueDate().toString());
        fields.put("narrative", payment.narrative());
        fields.put("details", new TreeMap<>(payment.details()).toString());
        return fields;
    }

    private static void put(Map<String, String> fields, String side, Party party) {
        fields.put(side + " name", party.name());
        fields.put(side + " account", party.account());
        fields.put(side + " bank", party.bank());
        fields.put(side + " address", party.address());
    }
}
