package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.transform.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps an entry that is marked as a debit from being paid as a credit. */
final class Direction {
    /** As {@link Headings#key} gives them. */
    static final List<String> USUAL_HEADINGS = Stream.of(
                    "debitcredit",
                    "creditdebit",
                    "debitorcredit",
                    "creditordebit",
                    "drcr",
                    "crdr",
                    "dc",
                    "cdtdbt",
                    "sollhaben")
            .flatMap(stem -> Stream.of("", "ind", "indicator", "flag", "mark", "marker", "code")
                    .map(stem::concat))
            .toList();

    private static final List<String> USUAL_CREDITS = List.of("C", "CR", "CRDT", "CREDIT", "H", "HABEN");
    private static final Set<String> DEBITS = Set.of(
            "D",
            "DB",
            "DD",
            "DR",
            "DBIT",
            "DEBIT",
            "DIRECT DEBIT",
            "DIRECT_DEBIT",
            "DIRECT-DEBIT",
            "DIRECTDEBIT",
            "SOLL",
            "LASTSCHRIFT");
    /** Under another heading, these could mean "none" or "salary". */
    private static final Map<String, Pattern> DEBITS_BY_HEADING =
            Map.of("-", Pattern.compile("sign|vorzeichen"), "S", Pattern.compile("(sh|sollhaben).*"));

    private static final Pattern HINTING_PAIRS =
            Pattern.compile("(cd|dbcr|crdb|sh|sollhaben)(ind|indicator|flag|mark|marker|code|kennzeichen|kz)?");
    private static final Set<String> HINTING_HEADINGS = Set.of(
            "type",
            "transactiontype",
            "trantype",
            "txntype",
            "entrytype",
            "paymenttype",
            "parttrantype",
            "direction",
            "indicator",
            "side",
            "sign",
            "vorzeichen");

    private final List<String> credits;

    Direction(List<String> statedCredits) {
        credits = statedCredits.isEmpty()
                ? USUAL_CREDITS
                : statedCredits.stream().map(Direction::upper).toList();
    }

    static boolean mayBeToldBy(String headingKey) {
        return HINTING_HEADINGS.contains(headingKey)
                || HINTING_PAIRS.matcher(headingKey).matches();
    }

    static void refuseHintedDebit(String heading, Cell cell, Verdict verdict) {
        String marker = upper(cell.text());
        Pattern headings = DEBITS_BY_HEADING.get(marker);
        if (DEBITS.contains(marker)
                || (headings != null && headings.matcher(Headings.key(heading)).matches())) {
            verdict.refuse(
                    ErrorCode.VAL_015,
                    Problem.quote(heading) + " is " + Problem.quote(cell.text())
                            + ", which marks a debit; only credits are paid.");
        }
    }

    void requireCredit(Cell marker, Verdict verdict) {
        if (marker.kind() != Cell.Kind.ABSENT && !credits.contains(upper(marker.text()))) {
            verdict.refuse(
                    ErrorCode.VAL_015,
                    "debit_credit " + Problem.quote(marker.text()) + " does not mark a credit ("
                            + String.join(", ", credits) + "); only credits are paid.");
        }
    }

    private static String upper(String text) {
        return text.strip().toUpperCase(Locale.ROOT);
    }
}
