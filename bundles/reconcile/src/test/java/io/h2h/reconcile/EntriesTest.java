package io.h2h.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class EntriesTest extends PostedFiles {
    private static final String HEADER = "Payment ID;Outcome;Amount;Currency;Reason;Refund reference";

    @Test
    void theMakerIsNeverTheChecker() throws IOException {
        post("CC");
        Entries entries = new Entries(books, () -> true, () -> "");

        long number = entries.load(
                        "n.csv",
                        csv(
                                "\uFEFFNotices",
                                HEADER,
                                id(0) + ";settled;10,50;EUR;;",
                                "",
                                id(1) + ";RETURNED;10.50;EUR;MD07;R1"),
                        "olga")
                .number();
        assertThat(entries.overview().proposals())
                .singleElement()
                .satisfies(open -> assertThat(open.returns()).isOne());
        assertThatIllegalArgumentException().isThrownBy(() -> entries.approve(number, "OLGA"));
        assertThat(states()).isEqualTo("CC");

        entries.approve(number, "piet");
        assertThat(states()).isEqualTo("PX");
        assertThat(audit(file)).contains("NOTICES_RETURNED By olga", "approved by piet");
        assertThat(store.count("open_notice")).isZero();
    }

    @Test
    void aLoadedAmountMayEndInAnyNumberOfZeros() throws IOException {
        post("C");

        new Entries(books, () -> false, () -> "")
                .load("n.csv", csv(HEADER, id(0) + ";SETTLED;10.5000000000;EUR;;"), "olga");

        assertThat(states()).isEqualTo("P");
    }

    @Test
    void aDeclinedEntryCannotBeApproved() {
        post("C");
        Entries entries = new Entries(books, () -> true, () -> "");
        long number = entries.enter(fields(0, "R0"), "olga").number();

        entries.decline(number, "olga");

        assertThatIllegalArgumentException().isThrownBy(() -> entries.approve(number, "piet"));
        assertThat(states()).isEqualTo("C");
    }

    @Test
    void anApprovalThatACrashCutShortIsTakenUp() {
        post("C");
        Entries entries = new Entries(books, () -> true, () -> "");
        entries.enter(fields(0, ""), "olga");
        store.update("UPDATE notice_entry SET approved_at = now() - interval '1 h'");
        entries.catchUp();
        assertThat(states()).isEqualTo("C");

        store.update("UPDATE notice_entry SET state = 'APPROVED'");
        entries.catchUp();
        assertThat(states()).isEqualTo("P");
    }

    @Test
    void aReturnThatAssertsNoRefundRefusesItsWholeFile() {
        post("CC");
        Entries entries = new Entries(books, () -> false, () -> "");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> entries.load(
                        "n.csv",
                        csv(HEADER, id(0) + ";SETTLED;10.50;EUR;;", id(1) + ";RETURNED;10.50;EUR;AC04;"),
                        "olga"))
                .withMessageContaining("Line 3 of the file: refund_reference");
        assertThat(states()).isEqualTo("CC");
    }
}
