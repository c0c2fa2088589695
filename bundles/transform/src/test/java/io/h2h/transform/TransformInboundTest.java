package io.h2h.transform;

import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.testkit.StepRun;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformInboundTest {
    private record VendorFormat(String start) implements PaymentFormat {
        @Override
        public boolean recognises(String fileName, byte[] head) {
            return fileName.endsWith(".acme") || new String(head, UTF_8).startsWith(start);
        }

        @Override
        public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
            sink.identify("VENDOR", new String(content.readAllBytes(), UTF_8));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "plain-v03.xml,a.csv,pain.001.001.03",
        "plain-v03.xml,a,pain.001.001.03",
        "payroll.csv,a.XML.pgp,CSV",
        "payroll.csv,a.txt,CSV"
    })
    void contentBeatsTheName(String fixture, String fileName, String messageName) throws Exception {
        assertThat(Reading.of(host(fileName), fixture(fixture)).found.messageName())
                .isEqualTo(messageName);
    }

    @Test
    void aVendorsFormatIsFoundByContentOrNameAndGetsTheWholeFile() throws Exception {
        String file = "ACME" + "x".repeat(3 * PaymentFormat.HEAD_BYTES);
        assertThat(Reading.of(withVendor("a.csv", "ACME"), file).found.messageId())
                .isEqualTo(file);
        assertThat(Reading.of(withVendor("A.ACME.PGP", "ACME"), "other").found.messageName())
                .isEqualTo("VENDOR");
    }

    @Test
    void theNameBreaksATieAndATieThatRemainsIsRefused() throws Exception {
        String file = fixture("payroll.csv");
        assertThat(Reading.of(withVendor("a.acme", "reference"), file).found.messageName())
                .isEqualTo("VENDOR");
        assertThat(refusal(withVendor("a.txt", "reference"), file).detail()).contains("acme or csv", "'format'");
    }

    @Test
    void anUnknownOrEmptyFileIsRejectedButAMissingFormatMakesItWait() {
        assertThat(refusal(host("a.pdf"), "%PDF-1.7").code()).isEqualTo(ErrorCode.FILE_003);
        assertThat(refusal(host("a.xml"), "").code()).isEqualTo(ErrorCode.FILE_004);
        assertThat(refusal(host("a.csv").withSettings(Map.of("format", "mt101")), "x")
                        .code())
                .isEqualTo(ErrorCode.SYS_001);
    }

    @Test
    void aStatedFormatIsTheOnlyOneTried() {
        StepRun host = host("a.csv").withSettings(Map.of("format", "pain001"));
        assertThat(refusal(host, fixture("payroll.csv")).detail()).contains("XML is not well formed");
    }

    @ParameterizedTest
    @CsvSource({
        "encodng,UTF-8",
        "encoding,klingon",
        "decimalSeparator,x",
        "dateFormat,dd/mm/yyyy",
        "dateFormat,DD/MM/yyyy",
        "dateFormat,dd/MM/YYYY",
        "dateFormat,dd/MM",
        "dateFormat,{",
        "columns,amount"
    })
    void aBadSettingIsRefusedByItsKey(String key, String value) {
        assertThat(assertThrows(InvalidSetting.class, () -> check(Map.of(key, value)))
                        .key())
                .isEqualTo(key);
    }

    @Test
    void aMappingMustNameKnownColumnsAndDistinctHeadings() {
        assertThrows(InvalidSetting.class, () -> check(Map.of("columns", Map.of("amont", "Sum"))));
        assertThrows(InvalidSetting.class, () -> check(Map.of("columns", Map.of("amount", "A", "currency", "a"))));
        assertThrows(InvalidSetting.class, () -> check(Map.of("columns", Map.of("amount", ""))));
    }

    @Test
    void aVendorsFormatMayHaveItsOwnSettings() {
        assertDoesNotThrow(() -> check(Map.of("format", "acme", "layout", "7")));
    }

    private static void check(Map<String, Object> settings) {
        new TransformInbound().check(new Settings(settings));
    }

    private static StepRun withVendor(String fileName, String start) {
        return host(fileName).withExtension(PaymentFormat.class, "acme", new VendorFormat(start));
    }
}
