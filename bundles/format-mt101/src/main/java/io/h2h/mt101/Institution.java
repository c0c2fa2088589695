package io.h2h.mt101;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bank as fields 52 and 57 give it. What they leave out is empty.
 *
 * @param clearingSystem SWIFT's two letters, such as {@code SC} or {@code FW}
 * @param account the bank's own, at its correspondent
 */
record Institution(String bic, String clearingSystem, String clearingCode, String account, String nameAndAddress) {
    private static final Institution NONE = new Institution("", "", "", "", "");
    private static final int CODE_START = "//SC".length();

    static Institution read(@Nullable Tag tag) {
        if (tag == null) {
            return NONE;
        }
        List<String> lines = tag.lines();
        String identifier = lines.get(0).startsWith("/") ? lines.get(0) : "";
        String rest = String.join(", ", lines.subList(identifier.isEmpty() ? 0 : 1, lines.size()));
        boolean byBic = tag.name().endsWith("A");
        boolean byCode = identifier.startsWith("//")
                && identifier.length() >= CODE_START
                && Character.isLetter(identifier.charAt(2))
                && Character.isLetter(identifier.charAt(3));
        return new Institution(
                byBic ? rest : "",
                byCode ? identifier.substring(2, CODE_START) : "",
                byCode ? identifier.substring(CODE_START) : "",
                byCode || identifier.isEmpty() ? "" : identifier.substring(1),
                byBic ? "" : rest);
    }

    String id() {
        return bic.isEmpty() ? clearingCode : bic;
    }

    /** @param side {@code debtor} or {@code creditor} */
    void addTo(Details details, String side) {
        if (!clearingSystem.isEmpty() || !account.isEmpty() || !nameAndAddress.isEmpty()) {
            details.add(side + "ClearingSystem", clearingSystem);
            details.add(side + "ClearingMemberId", bic.isEmpty() ? "" : clearingCode);
            details.add(side + "AgentAccount", account);
            details.add(side + "BankName", nameAndAddress);
        }
    }
}
