package io.h2h.host.config;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This bank.
 *
 * @param bics its BICs, of eight characters each
 * @param clearingCodes its codes in local clearing systems, such as a NUBAN bank code
 * @param ibanRanges the IBANs that it owns
 * @param accountIds core account ids for the IBANs whose account part is not their core id
 * @param settlementAccounts by currency, the core account that takes payments to other banks
 * @param pgpKeys references to its secret keys; the first that can sign signs reports
 */
public record Bank(
        String name,
        ZoneId timeZone,
        List<String> bics,
        List<String> clearingCodes,
        List<IbanRange> ibanRanges,
        Map<String, String> accountIds,
        Map<String, String> settlementAccounts,
        List<SecretKey> pgpKeys) {

    /** The IBANs of a country whose national part starts with a bank code; what follows is the core account id. */
    public record IbanRange(String country, String bankCode) {
        public boolean contains(String iban) {
            return iban.startsWith(country) && iban.startsWith(bankCode, 4);
        }
    }

    /** An OpenPGP secret key and its passphrase, if it has one; both are {@link Secrets} references. */
    public record SecretKey(String key, @Nullable String passphrase) {}

    /** Whether a BIC, with or without its branch, or a clearing code is this bank's. */
    public boolean isIdentifiedBy(String bicOrCode) {
        return clearingCodes.contains(bicOrCode)
                || bics.contains(bicOrCode.length() == 11 ? bicOrCode.substring(0, 8) : bicOrCode);
    }

    /** The core account id of one of this bank's IBANs; null for another bank's. */
    public @Nullable String accountIdOf(String iban) {
        String mapped = accountIds.get(iban);
        if (mapped != null) {
            return mapped;
        }
        for (IbanRange range : ibanRanges) {
            if (range.contains(iban)) {
                return iban.substring(4 + range.bankCode().length());
            }
        }
        return null;
    }
}
