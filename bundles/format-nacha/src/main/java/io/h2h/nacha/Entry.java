package io.h2h.nacha;

import java.util.ArrayList;
import java.util.List;

/** An entry detail record with its addenda. */
final class Entry {
    static final int MAX_ADDENDA = 200;

    private final AchRecord detail;
    private final List<AchRecord> addenda = new ArrayList<>(1);
    private final int code;
    private final long cents;
    private final long receivingBank;
    private long addendaCount;

    Entry(AchRecord detail, Faults faults) {
        this.detail = detail;
        code = (int) faults.number(detail, Field.TRANSACTION_CODE);
        if (code < 21 || code > 56 || code % 10 == 0) {
            faults.add(detail, Field.TRANSACTION_CODE, "is not one that NACHA defines for an account");
        }
        receivingBank = faults.number(detail, Field.RECEIVING_BANK);
        cents = faults.number(detail, Field.AMOUNT);
        // The last field of the record: one that is not whole shows that those before it have moved.
        faults.number(detail, Field.TRACE);
    }

    void add(AchRecord record) {
        if (++addendaCount <= MAX_ADDENDA) {
            addenda.add(record);
        }
    }

    AchRecord detail() {
        return detail;
    }

    /** At most {@link #MAX_ADDENDA} of them. */
    List<AchRecord> addenda() {
        return addenda;
    }

    long addendaCount() {
        return addendaCount;
    }

    long cents() {
        return cents;
    }

    long receivingBank() {
        return receivingBank;
    }

    boolean isDebit() {
        return code % 10 >= 5;
    }

    boolean isLiveCredit() {
        return code % 10 == 2;
    }

    boolean isLiveDebit() {
        return code % 10 == 7;
    }

    /** What the transaction code asks for. */
    String kind() {
        return switch (code % 10) {
            case 2 -> "a credit";
            case 1, 6 -> "a return or a notification of change";
            case 3, 8 -> "a prenotification";
            case 4, 9 -> "a zero-dollar entry";
            default -> "a debit";
        };
    }

    String accountType() {
        return switch (code / 10) {
            case 2 -> "checking";
            case 3 -> "savings";
            case 4 -> "general ledger";
            default -> "loan";
        };
    }
}
