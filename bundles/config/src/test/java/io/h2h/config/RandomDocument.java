package io.h2h.config;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Valid documents, full of text that YAML, JSON or SQL might take for something else. */
final class RandomDocument {
    private static final List<String> WORDS = List.of(
            "058",
            "0010",
            "NO",
            "1e5",
            "null",
            "~",
            "true",
            "a: b",
            "# c",
            "- d",
            "'",
            "\"",
            "\\",
            "{x}",
            "[y]",
            "a,b",
            "*z",
            "&z",
            "!z",
            "%",
            "@",
            "|",
            ">",
            "?",
            "---",
            "Müller",
            "日本",
            "\uD83D\uDE00",
            "a\u00a0b",
            "x ",
            " x",
            "plain",
            "/a/b",
            "long".repeat(15));
    private static final List<String> GAPS = List.of("", "", " ", "\n", "\t", "\r\n", "\u2028", "\n\n ");

    private final Random random;

    RandomDocument(long seed) {
        random = new Random(seed);
    }

    String next() {
        return """
                bank:
                  name: %s
                  timeZone: %s
                  bics: [PBNKDEFF123]
                  clearingCodes: [058]
                  ibanRanges: [{country: NO, bankCode: 0%d}]
                  accountIds: {NL02ABNA0123456789: 0%d}
                  settlementAccounts: {EUR: 0010, NGN: 1e5}
                  pgpKeys: [{key: "file:/a b#c"}, {key: "env:K", passphrase: "env:P"}]
                partners:
                """.formatted(
                        label(), pick(List.of("UTC", "Africa/Lagos", "+01:00")), random.nextInt(99), random.nextInt(99))
                + Samples.partner("007", partner())
                + Samples.partner("NO", Samples.armored("Comment: é\n  indented"), partner());
    }

    private String partner() {
        return """
                name: %s
                enabled: %s
                debitAccounts: [NL02ABNA0123456789, 00%d]
                channels: [{type: x, name: "1.0", enabled: %s, own: %s}]
                profiles:
                - {environment: test, singlePayments: true, batchSize: %d, ownBankOnly: %s, steps: {screening: [{X: %s}, Y], posting: []}}
                - rules:
                  - {field: amount, min: 0.%d0, max: 1000, currency: EUR, action: hold, message: %s}
                  - {field: narrative, required: true, pattern: %s, maxLength: 9, oneOf: [%s, "NULL"]}
                """.formatted(
                        label(),
                        random.nextBoolean(),
                        random.nextInt(99),
                        random.nextBoolean(),
                        value(3),
                        1 + random.nextInt(10_000),
                        random.nextBoolean(),
                        mapping(2),
                        random.nextInt(99),
                        label(),
                        Samples.quoted(Pattern.quote(text())),
                        Samples.quoted(text()));
    }

    private String value(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(3)) {
            case 0 -> Samples.quoted(text());
            case 1 ->
                Stream.generate(() -> value(depth - 1))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining(", ", "[", "]"));
            default -> mapping(depth - 1);
        };
    }

    private String mapping(int depth) {
        return Stream.generate(this::text)
                .distinct()
                .limit(random.nextInt(4))
                .map(key -> "? " + Samples.quoted(key) + " : " + value(depth))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private String text() {
        return Stream.generate(() -> pick(WORDS) + pick(GAPS))
                .limit(random.nextInt(4))
                .collect(Collectors.joining());
    }

    private String label() {
        return Samples.quoted(pick(WORDS) + pick(WORDS));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
