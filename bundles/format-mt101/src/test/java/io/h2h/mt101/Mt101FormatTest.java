package io.h2h.mt101;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.Resources;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.testkit.BadFiles;
import io.h2h.testkit.CollectingSink;
import io.h2h.testkit.StepRun;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Mt101FormatTest {
    private final String suppliers;

    Mt101FormatTest() throws IOException {
        suppliers = Resources.toString(Resources.getResource(Mt101FormatTest.class, "suppliers.fin"), UTF_8);
    }

    @Test
    void chainedMessagesGiveTheirPayments() throws IOException {
        CollectingSink read = read(suppliers);

        assertThat(read.messageId()).isEqualTo("RUN-2027-01");
        assertThat(read.accepted())
                .containsExactly(
                        new Payment(
                                9,
                                "SUPPLIERS",
                                "",
                                "INV-1001",
                                new Party("Acme GmbH", "DE02100100100006820101", "", "Hafenstrasse 4"),
                                new Party("Ada Example", "DE89370400440532013000", "COBADEFFXXX", "Lindenweg 2, Koeln"),
                                new BigDecimal("2450.50"),
                                "EUR",
                                LocalDate.of(2027, 1, 25),
                                "Invoice 1001 and its credit note",
                                Map.of(
                                        "serviceLevel", "URGP",
                                        "chargeBearer", "SHAR",
                                        "uetr", "0b1c5a52-6c0e-4d0b-9f55-3f2d1f6f7a10")),
                        new Payment(
                                25,
                                "RUN-2027-01",
                                "",
                                "INV-1002",
                                new Party("Acme GmbH", "DE02100100100006820101", "", "DE/Hamburg"),
                                new Party("Brook and Daughters Limited", "01234567", "400515", "1 Mill Lane, GB/Leeds"),
                                new BigDecimal("75"),
                                "GBP",
                                LocalDate.of(2027, 1, 26),
                                "",
                                Map.of("creditorClearingSystem", "SC", "chargeBearer", "DEBT")));
    }

    @Test
    void envelopesAndLineEndsDoNotMatter() throws IOException {
        String bare = suppliers.replaceAll("(?m)^\\{1.*\n", "");
        for (String saved : List.of(
                "\uFEFF" + suppliers.replace("\n", "\r\n") + "\u001a",
                suppliers.replace("\n", " \r\r"),
                suppliers.replace("}\n{1", "}{1"),
                suppliers.replace("}\n{1", "}${1"),
                suppliers.replace("{1:", "\u0001{1:").replace("AB}}", "AB}}\u0003   "),
                suppliers.replace("}{2", "}\n{2").replace("{4:\n", "\n{4:"),
                bare.replaceAll("(?m)^-}.*", "-"),
                bare.replaceAll("(?m)^-}.*", ""))) {
            assertThat(new Mt101Format().recognises("", saved.getBytes(UTF_8))).isTrue();
            assertThat(read(saved).accepted())
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("line", "details")
                    .isEqualTo(read(suppliers).accepted());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            URGP          | CHQB                    | VAL_015 | Line 10: field 23E 'CHQB' asks for a cheque
            URGP          | EQUI                    | VAL_015 | a currency conversion
            URGP          | CMZB                    | VAL_015 | zero balancing
            URGP          | FAST                    | VAL_013 | is not an instruction code
            :71A:SHA      | :33B:USD2600,~:71A:SHA  | VAL_015 | field 33B 'USD2600,' asks for a currency conversion
            :71A:SHA      | :71A:SHA~:36:0,9        | VAL_015 | field 36
            :23E:URGP     | :21F:DEAL-7             | VAL_015 | field 21F
            2450,50       | 2450.50                 | VAL_004 | Line 11: field 32B 'EUR2450.50' is not an amount
            2450,50       | 2,450,50                | VAL_004 | is not an amount
            2450,50       | 245050                  | VAL_004 | is not an amount
            EUR2450       | 2450                    | VAL_007 | currency code
            270125        | 270230                  | VAL_009 | Line 8: field 30 '270230'
            :59:/         | :59:                    | VAL_001 | does not start with the account
            :57A:COBADEFFXXX | :57C:37040044        | VAL_012 | names no bank
            SHA           | ALL                     | VAL_013 | is not OUR, BEN or SHA
            """)
    void whatCannotBePaidIsRejectedAlone(String text, String replacement, ErrorCode code, String detail)
            throws IOException {
        CollectingSink read = read(suppliers.replace(text, replacement.replace('~', '\n')));

        assertThat(read.accepted()).extracting(Payment::reference).containsExactly("INV-1002");
        assertThat(read.rejected().get(0).reason().detail()).contains(detail);
        assertThat(read.rejected().get(0).reason().code()).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            I101           | I103          | FILE_003 | is not that of an MT101
            2/2            | 1/2           | FILE_006 | Line 23: field 28D '1/2' stands where message 2/2 belongs
            (?s)\\n\\{1.*    | ""            | FILE_006 | a file must hold its whole chain
            "-}\\n$"        | ""            | FILE_001 | cut short
            :30:270125\\n   | ""            | FILE_002 | Line 2: sequence A lacks field 30
            :21:INV-1002\\n | ""            | FILE_002 | field 32B 'GBP75,' is repeated or out of order
            :32B:EUR       | 32B:EUR       | FILE_002 | has 2 lines, and may have 1
            :70:           | :72:          | FILE_002 | is not a field of an MT101
            :57A:.*        | :50G:/1       | FILE_002 | is given in sequence A too, in line 5
            (?s):21:INV-1001.*SHA | ""     | FILE_002 | sequence B lacks field 21
            """)
    void aFaultyFileIsRejectedWithItsPlace(String regex, String replacement, ErrorCode code, String detail) {
        String faulty = suppliers.replaceFirst(regex, replacement);

        GatewayException refusal = assertThrows(GatewayException.class, () -> read(faulty));

        assertThat(refusal.problem().detail()).contains(detail);
        assertThat(refusal.problem().code()).isEqualTo(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "\n", "x\n", ":23E:URGP\n"})
    void aFileThatNeverEndsIsRefused(String piece) {
        InputStream endless = BadFiles.endless(":20:A\n:28D:1/1\n:30:270125\n:21:B\n", piece);

        GatewayException refusal = assertThrows(
                GatewayException.class, () -> new Mt101Format().read(endless, new CollectingSink(), new StepRun()));

        assertThat(refusal.problem().code()).isEqualTo(ErrorCode.FILE_005);
    }

    @Test
    void damageEndsInANamedRejectionOrInPaymentsThatTheTextHolds() throws Exception {
        List<Payment> accepted = new ArrayList<>();
        BadFiles.fuzz(101, 5000, random -> {
            StringBuilder file = new StringBuilder(suppliers);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(file.length());
                int from = random.nextInt(suppliers.length() - 12);
                file.replace(at, at + random.nextInt(6), suppliers.substring(from, from + random.nextInt(12)));
            }
            for (Payment payment : read(file.toString()).accepted()) {
                String figure = payment.amount().toPlainString().replace('.', ',');
                assertThat(file).containsPattern(":32B: *" + payment.currency() + "0*" + figure + ",? *\n");
                assertThat(Accounts.normalise(file.toString()))
                        .contains("/" + payment.creditor().account());
                accepted.add(payment);
            }
        });
        assertThat(accepted).hasSizeGreaterThan(500);
    }

    private static CollectingSink read(String file) throws IOException {
        return new StepRun().read(new Mt101Format(), file.getBytes(UTF_8));
    }
}
