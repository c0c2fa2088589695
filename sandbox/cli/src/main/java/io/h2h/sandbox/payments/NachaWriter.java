package io.h2h.sandbox.payments;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** CCD credits with one addenda record each. A batch's company identification is the core's id of its debit account. */
final class NachaWriter {
    private static final int ENTRIES_IN_A_BATCH = 10_000;
    private static final int RECORD_CHARS = 94;
    private static final int BLOCK_RECORDS = 10;
    private static final String ORIGINATING_BANK = "02600959";

    private final Writer out;
    private final Totals file = new Totals();
    private long records;
    private long entries;

    private static final class Totals {
        long records;
        long hash;
        long cents;

        void add(String routingNumber, long entryCents) {
            records += 2;
            hash += Long.parseLong(routingNumber.substring(0, 8));
            cents += entryCents;
        }

        String text(int countWidth) {
            return Text.digits(records, countWidth)
                    + Text.digits(hash, 10)
                    + Text.digits(0, 12)
                    + Text.digits(cents, 12);
        }
    }

    NachaWriter(Writer out) {
        this.out = out;
    }

    /** The header has no room for a message id, so its origin is made to differ with it. */
    void write(String messageId, Iterable<PaymentOrder> payments) throws IOException {
        Runs runs = new Runs(payments, ENTRIES_IN_A_BATCH);
        List<PaymentOrder> run = runs.next();
        record("101 " + ORIGINATING_BANK + "3" + Text.digits(Integer.toUnsignedLong(messageId.hashCode()), 10)
                + Text.yymmdd(run.isEmpty() ? SandboxBank.today() : run.get(0).valueDate()) + "0000A094101"
                + Text.left("SANDBOX BANK", 23) + SandboxBank.PARTNER_ID);
        int batches = 0;
        for (; !run.isEmpty(); run = runs.next()) {
            writeBatch(++batches, run);
        }
        record("9" + Text.digits(batches, 6) + Text.digits(records / BLOCK_RECORDS + 1, 6) + file.text(8));
        while (records % BLOCK_RECORDS != 0) {
            record("9".repeat(RECORD_CHARS));
        }
    }

    private void writeBatch(int number, List<PaymentOrder> run) throws IOException {
        String company = SandboxBank.accountId(run.get(0).debitAccount());
        String end = ORIGINATING_BANK + Text.digits(number, 7);
        record("5220" + Text.left(SandboxBank.PARTNER_ID, 36) + company + "CCD" + Text.left("PAYMENT", 16)
                + Text.yymmdd(run.get(0).valueDate()) + "   1" + end);
        Totals batch = new Totals();
        for (PaymentOrder payment : run) {
            long cents = payment.amount().movePointRight(2).longValueExact();
            String serial = Text.digits(++entries, 7);
            record("622" + payment.creditBank() + Text.left(payment.creditAccount(), 17) + Text.digits(cents, 10)
                    + Text.left(payment.reference(), 15) + Text.left(Text.plain(payment.beneficiaryName()), 22)
                    + "  1" + ORIGINATING_BANK + serial);
            record("705" + Text.left(Text.plain(payment.narrative()), 80) + "0001" + serial);
            batch.add(payment.creditBank(), cents);
            file.add(payment.creditBank(), cents);
        }
        record("8220" + batch.text(6) + Text.left(company, 35) + end);
    }

    private void record(String text) throws IOException {
        records++;
        out.write(Text.left(text, RECORD_CHARS));
        out.write('\n');
    }
}
