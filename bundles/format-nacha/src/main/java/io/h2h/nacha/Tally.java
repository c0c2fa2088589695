package io.h2h.nacha;

import io.h2h.api.ErrorCode;

/** What a control record must state about the entries before it. */
final class Tally {
    private static final long HASH_MODULUS = 10_000_000_000L;

    private long records;
    private long hash;
    private long debitCents;
    private long creditCents;

    /** Where a control record holds the figures, and what it is called when they are wrong. */
    enum Control {
        BATCH("batch's", 5, 11, ErrorCode.FILE_008, ErrorCode.FILE_009),
        FILE("file's", 14, 22, ErrorCode.FILE_006, ErrorCode.FILE_007);

        private final String owner;
        private final int countAt;
        private final int hashAt;
        private final ErrorCode wrongCount;
        private final ErrorCode wrongSum;

        Control(String owner, int countAt, int hashAt, ErrorCode wrongCount, ErrorCode wrongSum) {
            this.owner = owner;
            this.countAt = countAt;
            this.hashAt = hashAt;
            this.wrongCount = wrongCount;
            this.wrongSum = wrongSum;
        }

        private Field field(String name, int first, int length) {
            return new Field("the " + owner + " " + name, first, first + length - 1);
        }
    }

    void add(Entry entry) {
        records += 1 + entry.addendaCount();
        hash = (hash + entry.receivingBank()) % HASH_MODULUS;
        if (entry.isDebit()) {
            debitCents += entry.cents();
        } else {
            creditCents += entry.cents();
        }
    }

    void verify(AchRecord record, Control control, Faults faults) {
        int at = control.hashAt;
        Field count = control.field("entry and addenda count", control.countAt, at - control.countAt);
        faults.expect(record, count, records, control.wrongCount);
        faults.expect(record, control.field("total of debits in cents", at + 10, 12), debitCents, control.wrongSum);
        faults.expect(record, control.field("total of credits in cents", at + 22, 12), creditCents, control.wrongSum);
        faults.expect(record, control.field("entry hash", at, 10), hash, control.wrongSum);
    }
}
