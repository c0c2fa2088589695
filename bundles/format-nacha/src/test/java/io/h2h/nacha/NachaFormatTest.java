package io.h2h.nacha;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.Resources;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.testkit.BadFiles;
import io.h2h.testkit.CollectingSink;
import io.h2h.testkit.StepRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NachaFormatTest {
    private static final Map<String, ?> FUNDED = Map.of("companyAccounts", Map.of("1987654321", "5550001"));

    private final String payroll = fixture("payroll.ach");
    private final String international = fixture("international.ach");

    @Test
    void creditsArePaidFromTheCompanysAccountAndTheOffsetIsNoPayment() throws IOException {
        CollectingSink read = read(payroll);

        assertThat(read.messageId()).isEqualTo("19876543212701040930A");
        assertThat(read.rejected()).isEmpty();
        assertThat(read.accepted()).extracting(Payment::narrative).containsExactly("JANUARY SALARY", "PAYROLL");
        assertThat(read.accepted().get(0).withDetails(Map.of()))
                .isEqualTo(new Payment(
                        3,
                        "0000001",
                        "026009590000001",
                        "EMP-0042",
                        new Party("ACME INC", "5550001", "", ""),
                        new Party("ADA EXAMPLE", "0012345678", "021000021", ""),
                        new BigDecimal("2450.50"),
                        "USD",
                        LocalDate.of(2027, 1, 25),
                        "JANUARY SALARY",
                        Map.of()));
    }

    @Test
    void lineEndsPaddingAndFillerDoNotMatter() throws IOException {
        for (String saved : List.of(
                payroll.replace("\n", "\r\n") + "\u001a",
                payroll.replace("\n", "\r"),
                payroll.replace("\n", ""),
                payroll.replaceAll(" +\n", "\n"),
                payroll.replace("\n", "  \n") + "\n\n",
                payroll.replaceAll("9{94}\n", ""),
                payroll + ("9".repeat(94) + "\n").repeat(10),
                "\uFEFF" + payroll)) {
            assertThat(new NachaFormat().recognises("", saved.getBytes(UTF_8))).isTrue();
            assertThat(read(saved).accepted()).isEqualTo(read(payroll).accepted());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0000245050         | 0000245051   | FILE_009 | Line 7: the batch's total of credits in cents (positions 33-44) '000000252550' differs from the 252551
            622021000021       | 622021000031 | FILE_009 | entry hash
            8200000004         | 8200000003   | FILE_008 | entry and addenda count
            (?m)^9000001       | 9000002      | FILE_006 | batch count
            (?m)^9000001000001 | 9000001000007| FILE_006 | block count
            (?m)(^9.{42})0     | $11          | FILE_007 | the file's total of credits
            0000007500         | 00000075.0   | FILE_001 | Line 5: amount (positions 30-39) '00000075.0' is not filled with digits
            (?m)^5200          | 5220         | FILE_001 | is a debit, which a batch of service class 220 cannot hold
            (?m)^9000001.*\\n   | ""           | FILE_001 | the file control is missing
            (?s)8200.*         | ""           | FILE_001 | the file ends without the batch control
            ADA EXAMPLE        | ADA  EXAMPLE | FILE_001 | Line 3: the record is longer than 94
            "ADA "             | ADA          | FILE_001 | Line 3: trace number
            5550001            | 5550002      | FILE_003 | is debited to balance the file
            (?m)^632           | 633          | FILE_007 | the offset entries of this account come to 2525.50, but the credits that it pays to 2450.50
            """)
    void aFaultyFileIsRejectedWithItsPlace(String regex, String replacement, ErrorCode code, String detail) {
        Problem problem = assertThrows(GatewayException.class, () -> read(payroll.replaceFirst(regex, replacement)))
                .problem();

        assertThat(problem.detail()).contains(detail);
        assertThat(problem.code()).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (?m)^622     | 623          | VAL_015 | is a prenotification
            (?m)^622     | 621          | VAL_015 | is a return
            (?m)^622     | 624          | VAL_015 | is a zero-dollar entry
            622021000021 | 622021000022 | VAL_012 | '021000022' has the wrong check digit
            270125       | 270230       | VAL_009 | Line 2: effective entry date (positions 70-75) '270230'
            USDUSD       | USDCAD       | VAL_015 | no currency conversion
            FF3          | FV3          | VAL_015 | asks for a currency conversion
            TRADE {3}    | REVERSAL     | VAL_015 | marks a reversal
            IAT          | TEL          | VAL_015 | standard entry class
            (?m)^714     | 713          | VAL_013 | is out of place
            """)
    void whatCannotBePaidIsRejectedAlone(String regex, String replacement, ErrorCode code, String detail)
            throws IOException {
        CollectingSink read = read(international.replaceFirst(regex, replacement));

        assertThat(read.accepted()).isEmpty();
        assertThat(read.rejected().get(0).reason().detail()).contains(detail);
        assertThat(read.rejected().get(0).reason().code()).isEqualTo(code);
    }

    @Test
    void aBatchThatAnotherAccountBalancesRejectsTheFileWhateverElseItHolds() {
        String batch = payroll.substring(payroll.indexOf("\n5") + 1, payroll.indexOf("\n9") + 1);
        String control = "9000002000002000000080011601924000000505100000000505100";
        String twoBatches = payroll.substring(0, payroll.indexOf("\n9") + 1)
                + batch.replace("5550001", "5550002").replace("1987654321", "1111111111")
                + control;

        Problem problem =
                assertThrows(GatewayException.class, () -> read(twoBatches)).problem();

        assertThat(problem.detail()).contains("5550002", "is debited to balance");
    }

    @Test
    void aCollectionBalancedByTheNextBatchRejectsTheFile() {
        String file = oneBatchEach(
                entry(22, "021000021", "111", 900),
                entry(27, "021000021", "222", 500),
                entry(22, "026009593", "5550009", 500));

        Problem problem = assertThrows(GatewayException.class, () -> read(file)).problem();

        assertThat(problem.detail()).contains("'222'", "is debited to balance");
    }

    @Test
    void theCreditThatBalancesCollectionsIsNotPaid() throws IOException {
        CollectingSink read = read(oneBatchEach(
                entry(27, "021000021", "222", 300),
                entry(27, "021000021", "333", 200),
                entry(22, "021000021", "5550001", 900),
                entry(22, "026009593", "5550001", 500)));

        assertThat(read.accepted()).extracting(Payment::amount).containsExactly(new BigDecimal("9.00"));
        assertThat(read.rejected()).hasSize(3);
        assertThat(read.rejected().get(2).reason().detail()).contains("'5550001' would pay itself");
    }

    @Test
    void aDebitIsNeverPaidAsACredit() throws IOException {
        String debit = international
                .replaceAll("(?m)^([58])220", "$1225")
                .replace("\n622", "\n627")
                .replace("000000000000000000100000", "000000100000000000000000");

        CollectingSink read = read(debit);

        assertThat(read.accepted()).isEmpty();
        assertThat(read.rejected().get(0).reason().detail()).contains("'27' is a debit");
    }

    @Test
    void anInternationalEntryTakesItsPartiesFromTheAddenda() throws IOException {
        Payment payment = read(international).accepted().get(0);

        assertThat(payment.creditor())
                .isEqualTo(
                        new Party("MAPLE SUPPLY LTD", "000123456789", "ROYCCAT2", "9 KING ST, TORONTO ON, CA M5H 1A1"));
        assertThat(List.of(
                        payment.reference(),
                        payment.narrative(),
                        payment.debtor().name()))
                .containsExactly("VENDOR-7", "INVOICE 88", "ACME INC");
    }

    @Test
    void aCompanyWithNoAccountIsToldSo() throws IOException {
        CollectingSink read = new StepRun().read(new NachaFormat(), international.getBytes(UTF_8));

        assertThat(read.rejected().get(0).reason().detail()).contains("'1987654321' has no debit account");
    }

    @ParameterizedTest
    @ValueSource(chars = {'1', '9', ' ', '\n'})
    void aFileThatNeverEndsIsRefused(char filler) {
        InputStream content = BadFiles.endless(payroll, String.valueOf(filler));

        assertThrows(
                GatewayException.class, () -> new NachaFormat().read(content, new CollectingSink(), new StepRun()));
    }

    @Test
    void damageEndsInANamedRejectionOrLeavesTheAmountsAsTheyWere() throws Exception {
        int refused = BadFiles.fuzz(94, 6000, random -> {
            byte[] file = (random.nextBoolean() ? payroll : international).getBytes(UTF_8);
            for (int hits = 1 + random.nextInt(2); hits > 0; hits--) {
                file[random.nextInt(file.length)] =
                        random.nextBoolean() ? file[random.nextInt(file.length)] : (byte) random.nextInt();
            }
            byte[] cut = random.nextInt(7) == 0 ? Arrays.copyOf(file, random.nextInt(file.length)) : file;
            assertThat(new StepRun()
                            .withSettings(FUNDED)
                            .read(new NachaFormat(), cut)
                            .accepted())
                    .extracting(payment -> payment.amount().toString())
                    .isSubsetOf("2450.50", "75.00", "1000.00");
        });
        assertThat(refused).isBetween(1000, 5900);
    }

    private static String entry(int code, String routingNumber, String account, long cents) {
        return "6%d%s%-17s%010d%-15s%-24s0026009590000001".formatted(code, routingNumber, account, cents, "", "NAME");
    }

    private String oneBatchEach(String... entries) {
        List<String> headers = payroll.lines().limit(2).toList();
        StringBuilder file = new StringBuilder(headers.get(0)).append('\n');
        for (String entry : entries) {
            file.append("%s\n%s\n8200000001%s%-35s026009590000001\n"
                    .formatted(headers.get(1), entry, totals(entry), "1987654321"));
        }
        int blocks = (3 * entries.length + 2 + 9) / 10;
        return file + "9%06d%06d%08d%s".formatted(entries.length, blocks, entries.length, totals(entries));
    }

    private static String totals(String... entries) {
        long hash = 0;
        long[] debitsAndCredits = new long[2];
        for (String entry : entries) {
            hash += Long.parseLong(entry.substring(3, 11));
            debitsAndCredits[entry.charAt(2) == '7' ? 0 : 1] += Long.parseLong(entry.substring(29, 39));
        }
        return "%010d%012d%012d".formatted(hash, debitsAndCredits[0], debitsAndCredits[1]);
    }

    private static CollectingSink read(String file) throws IOException {
        return new StepRun().withSettings(FUNDED).read(new NachaFormat(), file.getBytes(UTF_8));
    }

    private static String fixture(String name) {
        try {
            return Resources.toString(Resources.getResource(NachaFormatTest.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
