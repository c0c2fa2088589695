package io.h2h.store.payment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.host.step.Routing;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The pinned values follow docs/store.md. Databases hold data like them, so they are never updated to pass. */
class StoredFormatTest {
    private static final LocalDate DAY = LocalDate.of(2027, 1, 4);
    private static final List<String> TEXTS =
            List.of("", "", "A", "Zoë Ọlá", "\0", "💶", "x".repeat(126), "x".repeat(127), "ü".repeat(9000));

    // A line each for: layout and count; a routed payment; an amended one, then its amendment; one with no route.
    private static final byte[] PAYMENTS = bytes("""
            01 03
            06 02 0242 01 035231 0244 04313131 01 01 055a6fc3ab 04323232 03424b 035374 0631302e3530 04455552 d6a201 024e 01 026b 0276 0231 0232
            03 ac02 00 00 035232 00 00 00 00 00 00 00 00 00 00 d6a201 00 01 00 00
               ac02 0242 01 035232 0244 04313131 01 01 055a6fc3ab 04323232 03424b 035374 0239 04455552 d6a201 024e 01 026b 0276 00 0239
            00 ac02 00 00 00 00 00 00 00 00 00 00 00 00 00 d88ad4ffffffffffff01 00 00
            """);
    private static final byte[] CHANGES = bytes("""
            01 03
            00 53 01 01
            01 50 035431 00
            c801 58 01 0846494e5f303031 044e6f2e
            """);

    private final Random random = new Random(20270104);

    @Test
    void paymentsOfLayoutOneStayReadableAndAreWrittenTheSame() {
        Payment second = pinned(300, "R2");
        Payment undated = second.withValueDate(Payment.NO_DATE).withDetails(Map.of());
        List<StoredPayment> payments = List.of(
                new StoredPayment(pinned(2, "R1"), pinned(2, "R1"), new Routing("1", "2", true)),
                new StoredPayment(second, second.withAmount(new BigDecimal("9"), "EUR"), new Routing("1", "9", false)),
                new StoredPayment(undated, undated, null));
        assertThat(GroupLayout.unpackPayments(PAYMENTS)).isEqualTo(payments);
        assertThat(GroupLayout.packPayments(payments)).isEqualTo(PAYMENTS);
    }

    @Test
    void changesOfLayoutOneStayReadableAndAreWrittenTheSame() {
        List<Change> changes = List.of(
                Change.intent(0, ""),
                new Change(1, PaymentState.POSTED, null, "T1"),
                new Change(200, PaymentState.REJECTED, new Problem(ErrorCode.FIN_001, "No."), ""));
        assertThat(GroupLayout.unpackChanges(CHANGES)).isEqualTo(changes);
        assertThat(GroupLayout.packChanges(changes)).isEqualTo(CHANGES);
    }

    @Test
    void stateLettersKeepTheirMeaning() {
        assertThat("RFWHSDPCX".chars().mapToObj(letter -> PaymentState.of((byte) letter)))
                .extracting(state -> state + "=" + state.status())
                .containsExactly(
                        "READY=PDNG",
                        "SCHEDULED=PDNG",
                        "AWAITING_CLEARING=PDNG",
                        "HELD=PDNG",
                        "SENDING=PDNG",
                        "IN_DOUBT=PDNG",
                        "POSTED=ACSC",
                        "SETTLING=ACSP",
                        "REJECTED=RJCT");
    }

    @Test
    void aLayoutOfALaterReleaseIsRefusedByName() {
        assertThatThrownBy(() -> GroupLayout.unpackPayments(bytes("7f 00")))
                .isInstanceOf(GatewayException.class)
                .hasMessageContaining("layout 127");
    }

    @Test
    void anyGroupComesBackAsItWasPacked() {
        for (int round = 0; round < 200; round++) {
            List<StoredPayment> payments = several(this::anyStoredPayment);
            List<Change> changes = several(this::anyChange);
            assertThat(GroupLayout.unpackPayments(GroupLayout.packPayments(payments)))
                    .isEqualTo(payments);
            assertThat(GroupLayout.unpackChanges(GroupLayout.packChanges(changes)))
                    .isEqualTo(changes);
        }
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replaceAll("\\s", ""));
    }

    private static Payment pinned(int line, String reference) {
        return new Payment(
                line,
                "B",
                "",
                reference,
                new Party("D", "111", "", ""),
                new Party("Zoë", "222", "BK", "St"),
                new BigDecimal("10.50"),
                "EUR",
                DAY,
                "N",
                Map.of("k", "v"));
    }

    private <T> List<T> several(Supplier<T> one) {
        return Stream.generate(one).limit(random.nextInt(8)).toList();
    }

    private StoredPayment anyStoredPayment() {
        Payment submitted = anyPayment();
        return new StoredPayment(
                submitted,
                random.nextBoolean() ? submitted : anyPayment(),
                random.nextBoolean() ? null : new Routing(text(), text(), random.nextBoolean()));
    }

    private Payment anyPayment() {
        Map<String, String> details = new HashMap<>();
        several(this::text).forEach(name -> details.put(name, text()));
        return new Payment(
                anyIndex(),
                text(),
                text(),
                text(),
                new Party(text(), text(), text(), text()),
                new Party(text(), text(), text(), text()),
                BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(-3, 12)),
                text(),
                LocalDate.ofEpochDay(random.nextInt(-719_528, 2_932_897)),
                text(),
                details);
    }

    private Change anyChange() {
        return new Change(
                anyIndex(),
                any(List.of(PaymentState.values())),
                random.nextBoolean() ? null : new Problem(any(List.of(ErrorCode.values())), text()),
                text());
    }

    private int anyIndex() {
        return random.nextInt() >>> random.nextInt(1, 32);
    }

    private String text() {
        return any(TEXTS);
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
