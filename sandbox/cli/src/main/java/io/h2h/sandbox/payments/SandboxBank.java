package io.h2h.sandbox.payments;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The facts about the sandbox's bank and partner that payment files depend on. */
public final class SandboxBank {
    public static final String BIC = "PBNKDEFF";
    public static final String COUNTRY = "DE";
    public static final String BANK_CODE = "10010010";
    public static final String NIGERIAN_CLEARING_CODE = "058";
    public static final ZoneId TIME_ZONE = ZoneId.of("Europe/Berlin");
    public static final String PARTNER_ID = "ACME";
    public static final String PARTNER_NAME = "Acme Trésorerie Européenne S.A.";
    public static final List<String> DEBIT_ACCOUNTS =
            IntStream.rangeClosed(1001, 1005).mapToObj(SandboxBank::iban).toList();

    private SandboxBank() {}

    /** The IBAN of an account at this bank. */
    public static String iban(long accountNumber) {
        return Ibans.of(COUNTRY, BANK_CODE + String.format(Locale.ROOT, "%010d", accountNumber));
    }

    /** The core's id of an account at this bank. */
    public static String accountId(String iban) {
        return iban.substring(4 + BANK_CODE.length());
    }

    public static boolean owns(String iban) {
        return iban.startsWith(COUNTRY) && iban.startsWith(BANK_CODE, 4);
    }

    /** The core account that takes payments to other banks: 9000000 and the currency's ISO 4217 number. */
    public static String settlementAccount(Currency currency) {
        return "9000000" + currency.getNumericCodeAsString();
    }

    public static LocalDate today() {
        return LocalDate.now(TIME_ZONE);
    }
}
