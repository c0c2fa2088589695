package io.h2h.validation;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountFormsTest extends ValidationFixture {
    @ParameterizedTest
    @CsvSource({
        "de89 3704 0044 0532 0130 00,,EUR",
        "DE89370400440532013000,NOTPROVIDED,EUR",
        "DE89370400440532013000,COBADEFF,NGN",
        "0010,UBSWCHZH80A,EUR",
        "25-9034-2,09000,EUR",
        "12.34.56.789,RBKOXKPR,EUR",
        "123E45,HDFC0001234,EUR",
        "31926819,60-16-13,EUR",
        "0000014579,011,NGN",
        "0000000220,011,NGN",
        "0000014579,000011,NGN",
        "0000014579,011151003,NGN",
        "0000014579,PBNKDEFFXXX,NGN",
        "0000214579,50547,NGN",
        "0000214579,950547,NGN",
        "0123456789,GTBINGLA,NGN",
        "31926819,NWBKGB2L,NGN"
    })
    void soundAccountsPass(String account, String bank, String currency) throws Exception {
        assertPasses(to(account, bank == null ? "" : bank, currency));
    }

    @ParameterizedTest
    @CsvSource({
        "DE88370400440532013000,COBADEFF,EUR,fails the IBAN check digits",
        "DE8937040044053201300,COBADEFF,EUR,has 21 characters",
        "DE893704004405320130O0,COBADEFF,EUR,a digit as character 21",
        "DEB9370400440532013000,COBADEFF,EUR,a digit as character 3",
        "DE８9370400440532013000,COBADEFF,EUR,a digit as character 3",
        "ÄE89370400440532013000,COBADEFF,EUR,a country that has IBANs",
        "US89370400440532013000,COBADEFF,EUR,a country that has IBANs",
        "NOTPROVIDED,COBADEFF,EUR,is not an account number",
        "12#4,COBADEFF,EUR,is not an account number",
        "12345678901234567890123456789012345,COBADEFF,EUR,longer than 34",
        "1.23E+11,COBADEFF,EUR,spreadsheet",
        "'1,23e+11',011,NGN,spreadsheet",
        "1E+11,011,NGN,spreadsheet",
        "123456789.0,09000,EUR,spreadsheet",
        "14579,011,NGN,spreadsheet may have dropped leading zeros",
        "123456789,GTBINGLA,NGN,spreadsheet may have dropped leading zeros",
        "00000145790,011,NGN,NUBAN of 10 digits",
        "0000014578,011,NGN,NUBAN check digit for bank 011",
        "0000014579,058,NGN,NUBAN check digit for bank 058",
        "0000014578,PBNKDEFF,NGN,NUBAN check digit for bank 011",
        "0000214578,50547,NGN,NUBAN check digit"
    })
    void aWrongAccountIsRejectedWithItsFault(String account, String bank, String currency, String fault)
            throws Exception {
        assertRejected(to(account, bank, currency), ErrorCode.VAL_002, fault);
    }

    @ParameterizedTest
    @CsvSource({
        "COBADEF,EUR,BIC",
        "COBADEFF1,EUR,BIC",
        "COBAQQFF,EUR,BIC",
        "BANK,EUR,BIC",
        "NOTPROVIDED,EUR,does not name",
        "1.1E+8,EUR,spreadsheet",
        "11,NGN,spreadsheet",
        "A11,NGN,Nigerian bank code"
    })
    void aWrongBankIsRejectedWithItsFault(String bank, String currency, String fault) throws Exception {
        assertRejected(to("0000014579", bank, currency), ErrorCode.VAL_012, fault);
    }

    @Test
    void withOwnBankOnlyTheBanksOwnCodeProvesANuban() throws Exception {
        ownBankOnly = true;
        assertPasses(to("0000014579", "", "NGN"));
        assertRejected(to("0000014570", "", "NGN"), ErrorCode.VAL_002, "for bank 011");
    }

    @Test
    void withOwnBankOnlyAnAccountAtABankThatIsOnlyDescribedIsNotTakenForOurs() throws Exception {
        ownBankOnly = true;
        Payment local = to("0000014579", "", "NGN");

        assertRejected(local.withDetails(Map.of("creditorBankName", "CHASE BANK, NEW YORK")), ErrorCode.VAL_012, "BIC");
        assertRejected(local.withDetails(Map.of("creditorBankOtherId", "Id=058")), ErrorCode.VAL_012, "BIC");
        assertPasses(local.withDetails(Map.of("creditorBankName", "BANK, LAGOS")));
        assertPasses(local.withDetails(Map.of("creditorBankOtherId", "Id=011; Issr=CBN")));
        assertPasses(local.withDetails(Map.of("creditorBankOtherId", "Id=NOTPROVIDED")));
    }

    @Test
    void aClearingCodeBesideABicProvesANuban() throws Exception {
        Map<String, String> code = Map.of("creditorClearingMemberId", "011");
        assertPasses(to("0000014579", "FBNINGLA", "NGN").withDetails(code));
        assertRejected(to("0000014570", "FBNINGLA", "NGN").withDetails(code), ErrorCode.VAL_002, "for bank 011");
    }

    @Test
    void aDamagedDebitAccountGetsTheHintToo() throws Exception {
        assertRejected(
                GOOD.withParties(GOOD.debtor().withAccount("1.23E+11"), GOOD.creditor()),
                ErrorCode.VAL_003,
                "spreadsheet");
    }

    @Test
    void noTextMakesTheStepFail() throws Exception {
        Random random = new Random(9362);
        String[] pieces = {"DE", "89", "0", "011", "E+", ".", "É", "٣", "😀", "\0", "COBA", "370400440532013000"};
        Payment[] payments = new Payment[5_000];
        Arrays.setAll(
                payments,
                unused -> to(text(random, pieces), text(random, pieces), random.nextBoolean() ? "NGN" : "EUR"));
        assertThat(validateAll(payments))
                .filteredOn(entry -> !entry.isRejected())
                .isNotEmpty()
                .allMatch(entry -> entry.payment().creditor().account().matches("[0-9A-Z./-]{1,34}"));
    }

    private static String text(Random random, String[] pieces) {
        return random.ints(random.nextInt(5), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(Collectors.joining());
    }
}
