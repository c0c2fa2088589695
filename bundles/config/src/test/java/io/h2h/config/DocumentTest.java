package io.h2h.config;

import static io.h2h.config.Samples.acme;
import static io.h2h.config.Samples.firstPartner;
import static io.h2h.config.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.osgi.framework.Version;

class DocumentTest {
    private static final String SECRET = "hunter2";

    @Test
    void everyScalarStaysText() {
        Partner partner =
                firstPartner(acme("channels: [{type: x, a: 058, b: 0010, c: NO, d: 1e5, e: null, f: [~, 0x1F]}]"));
        assertThat(partner.channels().get(0).settings().values())
                .isEqualTo(
                        Map.of("a", "058", "b", "0010", "c", "NO", "d", "1e5", "e", "null", "f", List.of("~", "0x1F")));
    }

    @Test
    void whatIsLeftOutHasItsDefault() {
        Partner partner = firstPartner(acme("channels: [{type: mailbox}]"));
        assertThat(partner.enabled()).isTrue();
        assertThat(partner.channels())
                .containsExactly(new ChannelConfig("ACME", "mailbox", "mailbox", true, "PAYMENT", Settings.NONE));
        IntegrationProfile profile = partner.profiles().get(0);
        assertThat(List.of(profile.batchSize(), profile.concurrency(), profile.maxRetries()))
                .containsExactly(2000, 64, 10);
        assertThat(profile.steps().values().stream().flatMap(List::stream).map(RouteStep::code))
                .containsExactly(
                        "PGP_DECRYPT",
                        "FILE_VALIDATE",
                        "TRANSFORM_INBOUND",
                        "BUSINESS_VALIDATE",
                        "IDEMPOTENCY_CHECK",
                        "FINACLE_POST",
                        "EMIT_AUDIT",
                        "TRANSFORM_ACK",
                        "PGP_ENCRYPT",
                        "DELIVER_ACK");
    }

    @Test
    void accountsAndBicsAreNormalised() {
        Bank bank = read(Samples.BANK + "  bics: [pbnkdeffxxx, PBNKDEFF]\n  accountIds: {nl02 abna 0123456789: 0123}")
                .bank()
                .orElseThrow()
                .value();
        assertThat(bank.bics()).containsExactly("PBNKDEFF");
        assertThat(bank.accountIdOf("NL02ABNA0123456789")).isEqualTo("0123");
        assertThat(firstPartner(acme("debitAccounts: [de02 1001 0010 0006 8201 01, 0010]"))
                        .debitAccounts())
                .containsExactly("DE02100100100006820101", "0010");
    }

    @Test
    void aProfileThatPostsNothingNeedsNoDuplicateCheck() {
        assertThat(firstPartner(steps("intake: [PGP_DECRYPT], posting: []"))
                        .profiles()
                        .get(0)
                        .stepsOf(Phase.POSTING))
                .isEmpty();
    }

    static Stream<Arguments> wrongPartners() {
        return Stream.of(
                arguments(acme("nmae: x"), 4, "'nmae' is not known"),
                arguments(acme("name: a\nname: b"), 5, "also on line 4"),
                arguments(acme("name: [a]"), 4, "must be a single value"),
                arguments(acme("channels: x"), 4, "must be a list"),
                arguments(acme("channels: [x]"), 4, "must hold names and values"),
                arguments(acme("channels:"), 4, "a value is missing"),
                arguments(acme("enabled: yes"), 4, "true, false"),
                arguments("partners:\n" + Samples.partner("../x", ""), 2, "'id' must be"),
                arguments("partners:\n  - id: A", 2, "at least one public key"),
                arguments("partners:\n  - id: A\n    pgpKeys: [\"file:key.asc\"]", 3, "absolute path"),
                arguments(acme("channels:\n- type: a\n- type: a"), 6, "already a channel named a on line 5"),
                arguments(acme("channels: [{type: a, messageType: DEBIT}]"), 4, "no profile"),
                arguments(acme("channels: [{type: a, privateKey: \"file:id\"}]"), 4, "absolute path"),
                arguments(acme("profiles:\n- {}\n- {environment: any}"), 6, "already a profile for PAYMENT"),
                arguments(acme("profiles: [{batchSize: 10001}]"), 4, "from 1 to 10000"),
                arguments(
                        acme("profiles: [{singlePayments: true, steps: {intake: [PGP_DECRYPT], posting: []}}]"),
                        4,
                        "needs TRANSFORM_INBOUND"),
                arguments(acme("profiles: [{batchSize: 1e3}]"), 4, "from 1 to 10000"),
                arguments(acme("profiles: [{concurrency: 0}]"), 4, "from 1 to 1024"));
    }

    static Stream<Arguments> wrongBanks() {
        return Stream.of(
                arguments("bank: {name: B}", 1, "'timeZone' is required"),
                arguments("bank:\n  name: B\n  timeZone: Europe/Bonn", 3, "Europe/Bonn"),
                arguments(Samples.BANK + "  bics: [PBNKDEF]", 6, "a BIC"),
                arguments(Samples.BANK + "  settlementAccounts: {EURO: 1}", 6, "ISO 4217"),
                arguments(Samples.BANK + "  accountIds: {NL02A1: 1, nl02a1: 2}", 6, "is repeated"));
    }

    static Stream<Arguments> wrongStepsAndRules() {
        return Stream.of(
                arguments(
                        steps("intake: [X, PGP_DECRYPT, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]"), 4, "must start with"),
                arguments(steps("intake: [PGP_DECRYPT, IDEMPOTENCY_CHECK]"), 4, "a profile that posts"),
                arguments(steps("intake: [PGP_DECRYPT, BUSINESS_VALIDATE], posting: [X]"), 4, "a profile that posts"),
                arguments(steps("intake: [PGP_DECRYPT, IDEMPOTENCY_CHECK, BUSINESS_VALIDATE]"), 4, "and then"),
                arguments(steps("reporting: [DELIVER_ACK]"), 4, "reporting must end"),
                arguments(steps("reporting: [X, DELIVER_ACK, Y]"), 4, "reporting must end"),
                arguments(steps("reporting: [X, DELIVER_ACK, DELIVER_ACK]"), 4, "only once"),
                arguments(steps("screening: [IDEMPOTENCY_CHECK]"), 4, "belongs in intake"),
                arguments(steps("screening: [LIMITS, X]"), 4, "must be last in screening"),
                arguments(steps("posting: [LIMITS]"), 4, "belongs in screening"),
                arguments(steps("screening: [{X: {}, limit: 5}]"), 4, "a step must be"),
                arguments(rule("field: colour, required: true"), 4, "one of reference"),
                arguments(rule("field: narrative, max: 5"), 4, "'max' does not fit"),
                arguments(rule("field: amount, maxLength: 5"), 4, "'maxLength' does not fit"),
                arguments(rule("field: amount, min: 6, max: 5"), 4, "more than 'max'"),
                arguments(rule("field: amount, max: 1e5"), 4, "an amount"),
                arguments(rule("field: amount, currency: EUR"), 4, "no condition"),
                arguments(rule("field: currency, oneOf: [EUR, EUO]"), 4, "ISO 4217"),
                arguments(rule("field: currency, oneOf: []"), 4, "at least one"),
                arguments(rule("field: reference, pattern: \"(\""), 4, "regular expression"));
    }

    static Stream<Arguments> wrongYaml() {
        StringBuilder aliases = new StringBuilder("[&a0 [x, x]");
        for (int i = 1; i < 25; i++) {
            aliases.append(", &a%d [*a%d, *a%d]".formatted(i, i - 1, i - 1));
        }
        return Stream.of(
                arguments("", 1, "empty"),
                arguments("[a]", 1, "must hold names and values"),
                arguments("bank:\n\tname: x", 2, "not valid YAML"),
                arguments("bank: {}\n---\nbank: {}", 2, "single document"),
                arguments("a: b\nc: \0", 2, "does not allow"),
                arguments(acme("name: \"a\\0\""), 4, "control character"),
                arguments(acme("name: !include x"), 4, "tags"),
                arguments(acme("<<: {name: x}"), 4, "not supported"),
                arguments("[".repeat(100_000), 1, "nested"),
                arguments("a: &a [*a]", 1, "nested"),
                arguments(aliases + "]", 1, "counting what aliases stand for"));
    }

    @ParameterizedTest(name = "line {1}: {2}")
    @MethodSource({"wrongPartners", "wrongBanks", "wrongStepsAndRules", "wrongYaml"})
    void anInvalidDocumentIsRefusedWithOneLineAndItsCause(String yaml, int line, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(yaml))
                .withMessageStartingWith("Line " + line + ": ")
                .withMessageContaining(cause)
                .withMessageNotContaining("\n");
    }

    @Test
    void anOversizedDocumentIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read("#".repeat(YamlParser.MAX_CHARS + 1)))
                .withMessageContaining("apply it in parts");
    }

    @Test
    void allFaultsAreListedUpToALimit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(acme("enabled: 1\nprofiles:\n" + "- batchSize: 0\n".repeat(30))))
                .withMessageContaining("Line 6: 'batchSize'")
                .withMessageContaining("Line 25: 'batchSize'")
                .withMessageEndingWith("And 11 more.");
    }

    static Stream<String> inlineSecrets() {
        String secretKey =
                "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n" + SECRET + "\n-----END PGP PRIVATE KEY BLOCK-----";
        return Stream.concat(
                Stream.of(
                                "password: %s",
                                "apiToken: %s",
                                "tls: {keystore_passphrase: %s}",
                                "secrets: [%s]",
                                "privateKey: {pem: %s}",
                                "url: \"https://u:%s@host/\"",
                                "password:%s",
                                "password: *%s",
                                "password: !%s x",
                                "password: a,%s",
                                "password: \"%s",
                                "token: \"env:%s!\"",
                                "identity: " + Samples.quoted(secretKey))
                        .map(setting -> acme("channels: [{type: x, " + setting.formatted(SECRET) + "}]")),
                Stream.of(
                        steps("screening: [{X: {clientSecret: " + SECRET + "}}]"),
                        Samples.BANK.replace("\"file:/keys/bank.asc\"", Samples.quoted(secretKey)),
                        Samples.BANK.replace(".asc\"", ".asc\", passphrase: " + SECRET),
                        "partners:\n" + Samples.partner("A", secretKey, "")));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("inlineSecrets")
    void anInlineSecretIsRefusedAndNotRepeated(String yaml) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(yaml))
                .withMessageStartingWith("Line ")
                .withMessageNotContaining(SECRET)
                .withNoCause();
    }

    @Test
    void aKeyFileIsReadAndMustHoldAPublicKey(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("key.asc");
        String yaml = "partners:\n" + Samples.partner("A", "file:" + file, "");
        assertThatThrownBy(() -> read(yaml)).hasMessageContaining("is not a file");
        Files.write(file, new byte[] {(byte) 0x99, 1, 13});
        assertThatThrownBy(() -> read(yaml)).hasMessageContaining("--armor");
        Files.writeString(file, Samples.armored("abc").replace("PUBLIC", "PRIVATE"));
        assertThatThrownBy(() -> read(yaml)).hasMessageContaining("holds a secret key");
        Files.writeString(file, Samples.armored("abc").replace("\n", "\r\n"));
        assertThat(firstPartner(yaml).pgpKeys()).containsExactly(Samples.armored("abc"));
    }

    @Test
    void theCheckOfTheStepThatWouldRunJudgesItsSettings() {
        String yaml = acme("profiles:\n- steps:\n    screening:\n    - X:\n        a: 1\n        b: 2");
        Plugins.Offer general = step("", "2", settings -> settings.allowOnly("a"));
        Plugins.Offer older = step("", "1", settings -> settings.allowOnly());
        Plugins.Offer anotherPartners = step("OTHER", "3", null);
        assertThatThrownBy(() -> read(yaml, new Plugins(List.of(older, general, anotherPartners))))
                .hasMessage("Line 9: step X: 'b' is not known; use a.");
        assertThat(read(yaml, new Plugins(List.of(general, step("ACME", "1", null))))
                        .partners())
                .hasSize(1);
    }

    @Test
    void aChannelIsJudgedByItsOwnSettingsAlone() {
        Plugins plugins =
                new Plugins(List.of(new Plugins.Offer(Plugins.Kind.CHANNEL, "x", "", Version.emptyVersion, settings -> {
                    settings.allowOnly("user");
                    settings.text("user");
                })));
        assertThatThrownBy(() -> read(acme("channels:\n- name: n\n  type: x\n  enabled: false"), plugins))
                .hasMessage("Line 5: channel x: 'user' is required.");
    }

    @Test
    void anyDamageEndsInADocumentOrInARefusalWithALine() {
        String whole = Samples.BANK
                + acme(
                        "channels: [{type: x, a: [b]}]\nprofiles:\n- steps: {screening: [{X: {a: b}}]}\n  rules: [{field: amount, max: 5}]");
        String noise = "{}[],:&*!|>'\"%#-? \n\t\\x0";
        Random random = new Random(7);
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            StringBuilder damaged = new StringBuilder(whole);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(damaged.length());
                damaged.replace(
                        at, at + random.nextInt(8), String.valueOf(noise.charAt(random.nextInt(noise.length()))));
            }
            try {
                read(damaged.toString());
            } catch (IllegalArgumentException e) {
                assertThat(e.getMessage()).as(damaged.toString()).matches("(?s)Line \\d+: .+");
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 1999);
    }

    private static Plugins.Offer step(String partnerId, String version, @Nullable SettingsCheck check) {
        return new Plugins.Offer(Plugins.Kind.STEP, "X", partnerId, new Version(version), check);
    }

    private static String steps(String phases) {
        return acme("profiles: [{steps: {" + phases + "}}]");
    }

    private static String rule(String fields) {
        return acme("profiles: [{rules: [{" + fields + "}]}]");
    }
}
