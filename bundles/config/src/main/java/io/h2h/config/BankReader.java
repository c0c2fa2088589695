package io.h2h.config;

import io.h2h.api.Accounts;
import io.h2h.host.config.Bank;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the {@code bank} of a document. */
final class BankReader {
    private static final Pattern BIC = Pattern.compile("[A-Z0-9]{4}[A-Z]{2}[A-Z0-9]{2}([A-Z0-9]{3})?");
    private static final Pattern CODE = Pattern.compile("[A-Z0-9-]{1,35}");
    private static final Pattern COUNTRY = Pattern.compile("[A-Z]{2}");
    private static final Pattern IBAN = Pattern.compile("[A-Z]{2}[0-9]{2}[A-Z0-9]{1,30}");
    private static final int BIC_CHARS = 8;

    private final Faults faults;

    BankReader(Faults faults) {
        this.faults = faults;
    }

    Bank read(Yaml source) {
        Section bank = new Section(source, faults)
                .allowOnly(
                        "name",
                        "timeZone",
                        "bics",
                        "clearingCodes",
                        "ibanRanges",
                        "accountIds",
                        "settlementAccounts",
                        "pgpKeys");
        return new Bank(
                bank.required("name", Scalars::label).orElse(""),
                bank.required("timeZone", BankReader::timeZone).orElse(ZoneOffset.UTC),
                Located.distinctValues(bank.list("bics", BankReader::bic)),
                Located.distinctValues(bank.list("clearingCodes", BankReader::code)),
                Located.distinctValues(bank.list("ibanRanges", this::ibanRange)),
                bank.optional("accountIds", ids -> accountsBy(BankReader::iban, ids))
                        .orElse(Map.of()),
                bank.optional("settlementAccounts", ids -> accountsBy(Scalars::currency, ids))
                        .orElse(Map.of()),
                Located.distinctValues(bank.list("pgpKeys", this::secretKey)));
    }

    private static ZoneId timeZone(Yaml value) {
        try {
            return ZoneId.of(value.text());
        } catch (DateTimeException e) {
            throw Scalars.mismatch(value, "a time zone such as Europe/Berlin");
        }
    }

    private static String bic(Yaml value) {
        return Scalars.normalised(value, BIC, "a BIC of 8 or 11 characters").substring(0, BIC_CHARS);
    }

    private static String code(Yaml value) {
        return Scalars.normalised(value, CODE, "a bank code of letters and digits");
    }

    private static String iban(Yaml value) {
        return Scalars.normalised(value, IBAN, "keyed by IBAN");
    }

    private Bank.IbanRange ibanRange(Yaml source) {
        Section range = new Section(source, faults).allowOnly("country", "bankCode");
        return new Bank.IbanRange(
                range.required("country", value -> Scalars.normalised(value, COUNTRY, "two letters"))
                        .orElse(""),
                range.required("bankCode", BankReader::code).orElse(""));
    }

    private Map<String, String> accountsBy(Function<Yaml, String> keyReader, Yaml mapping) {
        Map<String, String> accounts = new LinkedHashMap<>();
        for (Yaml value : mapping.fields().values()) {
            Optional<String> key = faults.read(Scalars.keyOf(value, mapping), keyReader);
            Optional<String> account = faults.read(value, Scalars::account);
            if (key.isPresent() && account.isPresent() && accounts.put(key.get(), account.get()) != null) {
                faults.add(value.line(), "account " + Accounts.mask(key.get()) + " is repeated");
            }
        }
        return Collections.unmodifiableMap(accounts);
    }

    private Bank.SecretKey secretKey(Yaml source) {
        Section key = new Section(source, faults).allowOnly("key", "passphrase");
        return new Bank.SecretKey(
                key.required("key", SecretReferences::reference).orElse(""),
                key.optional("passphrase", SecretReferences::reference).orElse(null));
    }
}
