package io.h2h.validation;

import java.util.Arrays;
import java.util.Map;
import org.iban4j.CountryCode;
import org.iban4j.bban.BbanStructure;
import org.iban4j.bban.BbanStructureEntry;

/** For each country, what every character after the check digits may be: {@code n} a digit, {@code a} a letter, {@code c} either. */
final class IbanLayouts {
    private static final int LETTERS = 26;

    /** Countries of the IBAN registry that iban4j lacks, or whose newer IBANs it would refuse. */
    private static final Map<String, String> AMENDMENTS = Map.ofEntries(
            Map.entry("BR", "c".repeat(8) + "n".repeat(15) + "ac"),
            Map.entry("DJ", "n".repeat(23)),
            Map.entry("FK", "aa" + "n".repeat(12)),
            Map.entry("HN", "aaaa" + "n".repeat(20)),
            Map.entry("LY", "n".repeat(21)),
            Map.entry("MN", "n".repeat(16)),
            Map.entry("NI", "aaaa" + "n".repeat(20)),
            Map.entry("PK", "aaaa" + "c".repeat(16)),
            Map.entry("SD", "n".repeat(14)),
            Map.entry("SO", "n".repeat(19)),
            Map.entry("UA", "n".repeat(6) + "c".repeat(19)),
            Map.entry("YE", "aaaannnn" + "c".repeat(18)));

    private static final String[] BY_COUNTRY = load();

    private IbanLayouts() {}

    /** By an account's first two characters; empty if they are no country that has IBANs. */
    static String of(String account) {
        boolean letters =
                account.length() >= 2 && Ascii.isLetter(account.charAt(0)) && Ascii.isLetter(account.charAt(1));
        return letters ? BY_COUNTRY[index(account)] : "";
    }

    private static String[] load() {
        String[] layouts = new String[LETTERS * LETTERS];
        Arrays.fill(layouts, "");
        for (CountryCode country : BbanStructure.supportedCountries()) {
            StringBuilder layout = new StringBuilder();
            for (BbanStructureEntry part : BbanStructure.forCountry(country).getEntries()) {
                layout.append(part.getCharacterType().name().repeat(part.getLength()));
            }
            layouts[index(country.getAlpha2())] = layout.toString();
        }
        AMENDMENTS.forEach((country, layout) -> layouts[index(country)] = layout);
        return layouts;
    }

    private static int index(String country) {
        return (country.charAt(0) - 'A') * LETTERS + (country.charAt(1) - 'A');
    }
}
