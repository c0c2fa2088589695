package io.h2h.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.core.intake.FileReception;
import io.h2h.core.partner.Desk;
import io.h2h.core.partner.KeyedUploads;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Offer;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.partner.Balance;
import io.h2h.host.partner.FileStatus;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.ReportInfo;
import io.h2h.host.partner.Uploads;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.osgi.framework.Version;

class DeskTest {
    private static final ChannelConfig ACME = ScriptedConfig.CHANNEL;

    @RegisterExtension
    final TestNode node = new TestNode();

    private PartnerDesk desk;
    private Uploads uploads;

    @BeforeEach
    void openDesk() {
        desk = new Desk(node.host());
        uploads = new KeyedUploads(node.store.database(), new FileReception(node.host(), () -> {}));
    }

    @Test
    void aPartnerPagesThroughItsOwnAndFindsNothingOfAnothers() throws IOException {
        String older = node.send("nonsense");
        node.awaitFinal(older);
        String file = node.send(ScriptedFile.payments(7));
        node.awaitFinal(file);

        Page<FileStatus> newest = desk.files("ACME", null, 1);
        assertThat(newest.items().get(0).counts()).isEqualTo(Map.of(Status.ACSC, 7L));
        Page<FileStatus> rest = desk.files("ACME", newest.next(), 1);
        assertThat(rest.next()).isNull();
        assertThat(rest.items().get(0).reason().code()).isEqualTo(ErrorCode.FILE_001);
        for (int limit = 1; limit <= 8; limit++) {
            List<String> references = new ArrayList<>();
            String after = null;
            do {
                Page<PaymentResult> page =
                        desk.payments("ACME", file, after, limit).orElseThrow();
                assertThat(page.items()).hasSizeBetween(1, limit);
                page.items().forEach(result -> references.add(result.payment().reference()));
                after = page.next();
            } while (after != null);
            assertThat(references).containsExactly("R0", "R1", "R2", "R3", "R4", "R5", "R6");
        }
        assertThat(desk.payment("ACME", file + "-4").orElseThrow().payment().reference())
                .isEqualTo("R3");
        assertThat(desk.payment("ACME", file + "-8")).isEmpty();
        String second = desk.reports("ACME", file, null, 1).orElseThrow().next();
        ReportInfo report =
                desk.reports("ACME", file, second, 1).orElseThrow().items().get(0);
        assertThat(report.kind()).isEqualTo(Report.Kind.FINAL);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        desk.reportContent("ACME", report.id()).orElseThrow().content().writeTo(bytes);
        assertThat(bytes.toString(UTF_8)).isEqualTo(report.id());
        assertThatThrownBy(() -> desk.payments("ACME", file, "-1", 1)).hasMessageContaining("after '-1'");
        assertThatThrownBy(() -> desk.files("ACME", null, 1001)).hasMessageContaining("limit 1001");

        assertThat(desk.files("RIVAL", null, 10).items()).isEmpty();
        assertThat(desk.file("RIVAL", file)).isEmpty();
        assertThat(desk.payments("RIVAL", file, null, 10)).isEmpty();
        assertThat(desk.payment("RIVAL", file + "-1")).isEmpty();
        assertThat(desk.reports("RIVAL", file, null, 10)).isEmpty();
        assertThat(desk.report("RIVAL", report.id())).isEmpty();
        assertThat(desk.reportContent("RIVAL", report.id())).isEmpty();
    }

    @Test
    void aKeyStandsForTheBytesThatFirstCameWholeUnderIt() throws IOException {
        InputStream cutOff = new FilterInputStream(text("pay A")) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                throw new IOException("The sender went away");
            }
        };
        assertThatThrownBy(() -> uploads.accept(ACME, "a.pgp", "k", null, cutOff))
                .hasMessage("The sender went away");
        RuntimeException malformed = new IllegalStateException("The envelope does not end");
        InputStream endsBadly = new SequenceInputStream(text("pay A"), new InputStream() {
            @Override
            public int read() {
                throw malformed;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return read();
            }
        });
        assertThatThrownBy(() -> uploads.accept(ACME, "a.pgp", "k", null, endsBadly))
                .isSameAs(malformed);
        Uploads.Receipt first = uploads.accept(ACME, "a.pgp", "k", null, text("pay A 1"));

        assertThat(uploads.accept(ACME, "a.pgp", "k", null, text("pay A 1"))).isEqualTo(first);
        assertThatThrownBy(() -> uploads.accept(ACME, "a.pgp", "k", null, text("pay A 2")))
                .hasMessageStartingWith("IDEM_004");
        assertThatThrownBy(() -> uploads.accept(ACME, "a.pgp", "e", null, text("")))
                .hasMessageContaining("no file");
        assertThatThrownBy(() -> uploads.accept(ACME, "a\n", "e", null, text("pay A 1")))
                .hasMessageContaining("name");
        assertThat(uploads.accept(ScriptedConfig.RIVALS_CHANNEL, "a.pgp", "k", null, text("pay A 2")))
                .isNotEqualTo(first);
        assertThat(desk.files("ACME", null, 10).items()).hasSize(1);
    }

    @Test
    void theCoreIsAskedOnlyAboutAPartnersOwnAccountsAndItsFailuresStayInside() {
        String own = node.config.partners().get(0).debitAccounts().iterator().next();
        node.registry.add(new Offer(Kind.BANKING, "finacle", "", "core", new Version(1, 0, 0), node.core));
        assertThat(desk.balance(ACME, " " + own)).contains(new Balance(own, "EUR", BigDecimal.ZERO));

        node.core.onInquiry(() -> {
            throw new GatewayException(ErrorCode.FIN_007, "core7.bank.example refused");
        });
        assertThat(desk.balance(ACME, "DE77100100100123456789")).isEmpty();
        assertThatThrownBy(() -> desk.balance(ACME, own))
                .hasMessage("FIN_007: Core banking cannot be reached.")
                .hasNoCause();
    }

    @Test
    void aDryRunJudgesTheSealOnlyIfThereIsOneAndStoresNothing() {
        List<PaymentResult> seen = new ArrayList<>();
        CheckResult good = desk.check(ACME, "a.pgp", true, text("pay A 1\npay B 2"), seen::add);
        assertThat(good.rejection()).isNull();
        assertThat(seen).hasSize(2);

        node.replace(
                "PGP_DECRYPT",
                2,
                exchange -> ScriptedFile.decrypt(exchange, () -> {
                    throw new GatewayException(ErrorCode.SEC_003, "A stranger signed it.");
                }));
        assertThat(desk.check(ACME, "a.pgp", true, text("pay A 1"), seen::add)
                        .rejection()
                        .code())
                .isEqualTo(ErrorCode.SEC_003);
        assertThat(desk.check(ACME, "a", false, text("pay A 1"), seen::add).rejection())
                .isNull();
        assertThat(desk.files("ACME", null, 10).items()).isEmpty();
    }

    private static InputStream text(String content) {
        return new ByteArrayInputStream(content.getBytes(UTF_8));
    }
}
