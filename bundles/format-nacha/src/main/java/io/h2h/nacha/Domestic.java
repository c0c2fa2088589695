package io.h2h.nacha;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Problem;
import java.util.HashMap;
import java.util.Map;

/** Reads PPD, CCD, CTX, WEB and CIE entries. */
final class Domestic {
    private static final int REMITTANCE_ADDENDA = 5;

    private Domestic() {}

    static Transfer read(Entry entry, String entryClass, Party company) {
        AchRecord detail = entry.detail();
        Field name = switch (entryClass) {
            case "CTX" -> Field.CTX_RECEIVER;
            case "CIE" -> Field.CIE_RECEIVER;
            default -> Field.RECEIVER;
        };
        Problem problem = null;
        StringBuilder addenda = new StringBuilder();
        for (AchRecord record : entry.addenda()) {
            // A long text runs on from one record to the next, with no regard for words.
            addenda.append(record.raw(Field.REMITTANCE));
            if (record.number(Field.ADDENDA_TYPE) != REMITTANCE_ADDENDA) {
                problem = record.problem(ErrorCode.VAL_015, Field.ADDENDA_TYPE, "is not 05, which a payment has");
            }
        }
        String remittance = addenda.toString().strip();
        Map<String, String> details = new HashMap<>();
        details.put("creditorClearingSystem", "USABA");
        if (entryClass.equals("CTX") && !remittance.isEmpty()) {
            details.put("structuredRemittance", remittance);
            remittance = "";
        }
        return new Transfer(
                detail.get(entryClass.equals("CIE") ? Field.CIE_IDENTIFICATION : Field.IDENTIFICATION),
                company,
                new Party(detail.get(name), detail.get(Field.ACCOUNT), detail.get(Field.ROUTING_NUMBER), ""),
                remittance,
                details,
                problem);
    }
}
