package io.h2h.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.step.FileScope;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** The two steps under one bank's and one partner's keys. */
final class Gateway {
    static final byte[] PAYMENTS = IntStream.range(0, 3000)
            .mapToObj(n -> "SALARY-" + n + ",DE02100100100006820101," + (n * 7919 % 100_000) + ".50\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);

    private final KeyCache keys = new KeyCache();
    private final Path folder;
    final MemoryRegister register = new MemoryRegister();
    private Instant now;
    private FileScope scope;

    Gateway(Path folder, byte[] bankKey, String... partnerKeys) throws IOException {
        this.folder = Files.createTempDirectory(folder, "keys");
        register.partnerKeys = List.of(partnerKeys);
        withBankKey(bankKey, null);
    }

    Gateway withBankKey(byte[] key, String passphrase) throws IOException {
        Path file = Files.write(bankKeyFile(register.bankKeys.size()), key);
        Bank.SecretKey reference = new Bank.SecretKey(
                "file:" + file,
                passphrase == null ? null : "file:" + Files.writeString(Path.of(file + ".pass"), passphrase + "\n"));
        register.bankKeys =
                Stream.concat(register.bankKeys.stream(), Stream.of(reference)).toList();
        return this;
    }

    Gateway withPartnerKeys(String... armored) {
        register.partnerKeys = List.of(armored);
        return this;
    }

    Gateway at(Instant time) {
        now = time;
        return this;
    }

    Path bankKeyFile(int index) {
        return folder.resolve("bank" + index);
    }

    InputStream open(InputStream file) throws Exception {
        return call(new PgpDecrypt(keys, register), file).getIn().getBody(InputStream.class);
    }

    byte[] decrypt(byte[] file) throws Exception {
        try (InputStream plaintext = open(new ByteArrayInputStream(file))) {
            byte[] content = plaintext.readAllBytes();
            assertThat(signature()).isPresent();
            return content;
        }
    }

    void assertAccepts(byte[] file) throws Exception {
        assertThat(decrypt(file)).isEqualTo(PAYMENTS);
    }

    void assertRefuses(byte[] file, ErrorCode code, String words) {
        assertThatExceptionOfType(GatewayException.class)
                .isThrownBy(() -> decrypt(file))
                .satisfies(e -> {
                    assertThat(e.problem().detail()).contains(words);
                    assertThat(e.problem().code()).isEqualTo(code);
                });
        assertThat(signature()).isEmpty();
    }

    Optional<String> signature() {
        return scope.signature();
    }

    ReportFile encrypt(ReportFile report) throws Exception {
        return ReportFile.of(call(new PgpEncrypt(keys, Clock.fixed(time(), ZoneOffset.UTC)), report));
    }

    byte[] encrypt(byte[] report) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        encrypt(new ReportFile("report.xml", to -> to.write(report))).content().writeTo(out);
        return out.toByteArray();
    }

    KeyDesk desk() {
        ConfigResolver config = (ConfigResolver) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ConfigResolver.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "bank" -> Optional.of(bank());
                    case "partner" -> Optional.of(partner());
                    case "partners" -> List.of(partner());
                    default -> throw new UnsupportedOperationException(method.getName());
                });
        return new KeyDesk(keys, config, register);
    }

    private Bank bank() {
        return new Bank("Bank", ZoneOffset.UTC, List.of(), List.of(), List.of(), Map.of(), Map.of(), register.bankKeys);
    }

    private Partner partner() {
        return new Partner("ACME", "Acme", true, Set.of(), register.partnerKeys, List.of(), List.of());
    }

    private Instant time() {
        return now == null ? Instant.now() : now;
    }

    private Exchange call(Processor step, Object body) throws Exception {
        scope = new FileScope(
                bank(),
                partner(),
                new IntegrationProfile(
                        1, "ACME", "PAYMENT", "any", 1, Map.of(), List.of(), 1000, 1, 1, false, false, List.of()),
                "upload");
        return new StepRun()
                .withReceivedAt(time())
                .withProperty(FileScope.PROPERTY, scope)
                .call(step, body);
    }
}
