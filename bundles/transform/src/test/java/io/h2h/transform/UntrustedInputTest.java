package io.h2h.transform;

import static io.h2h.transform.Reading.bytes;
import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.testkit.BadFiles;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UntrustedInputTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain-v03.xml | Zoë | '' | x
            plain-v03.xml | Zoë | <![CDATA[ | x
            plain-v03.xml | <Cdtr> | <!-- | x
            plain-v03.xml | <Cdtr> | < | x
            plain-v03.xml | <Cdtr> | <Cdtr a=" | x
            plain-v03.xml | <Cdtr> | '' | ' '
            plain-v03.xml | <InitgPty/> | <InitgPty> | <a>
            plain-v03.xml | </CdtTrfTxInf> | <RmtInf> | <Ustrd>text</Ustrd>
            payroll.csv | reference | '' | x
            payroll.csv | REF-2 | '' | x
            payroll.csv | REF-2 | '' | ,
            payroll.csv | REF-2 | " | x
            payroll.csv | REF-2 | "a" | ' '
            payroll.json | REF-2 | '' | x
            payroll.json | 1234.56 | '' | 1
            payroll.json | 1234.56 | '' | [
            payroll.json | 1234.56 | [ | 1,
            payroll.json | 1234.56 | '' | ' '
            payroll.txt | REF-2 | '' | x
            """)
    void inputWithNoEndIsRefusedEarly(String fixture, String cutAt, String opening, String filler) {
        String file = fixture(fixture);
        InputStream content = BadFiles.endless(file.substring(0, file.indexOf(cutAt)) + opening, filler);
        assertThat(refusal(hostFor(fixture), content).code()).isEqualTo(ErrorCode.FILE_005);
    }

    @Test
    void distinctXmlNamesAreBounded() {
        String names = IntStream.range(0, 20_000).mapToObj(i -> "<n" + i + "/>").collect(Collectors.joining());
        String file = fixture("plain-v03.xml").replace("<InitgPty/>", "<InitgPty>" + names + "</InitgPty>");
        assertThat(refusal(host("a.xml"), file).code()).isEqualTo(ErrorCode.FILE_005);
    }

    /** A signature is judged at the stream's very end, so a reader must get there and pass the verdict on. */
    @ParameterizedTest
    @ValueSource(strings = {"plain-v03.xml", "payroll.csv", "payroll.json", "payroll.txt", "gzip", "zip", "xlsx"})
    void aFailureAtTheEndOfTheStreamReachesTheHostAsItWas(String fixture) throws IOException {
        for (Exception failure :
                List.of(new CharConversionException(), new GatewayException(ErrorCode.SEC_004, "Bad."))) {
            InputStream failing = new InputStream() {
                @Override
                public int read() throws IOException {
                    if (failure instanceof IOException checked) {
                        throw checked;
                    }
                    throw (RuntimeException) failure;
                }
            };
            InputStream file = fixture.contains(".")
                    ? bytes(fixture(fixture) + "\n".repeat(50_000))
                    : new ByteArrayInputStream(sample(fixture));
            InputStream content = new SequenceInputStream(file, failing);
            assertThatThrownBy(() -> Reading.of(hostFor(fixture), content)).isSameAs(failure);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plain-v03.xml",
                "full-v09.xml",
                "payroll.csv",
                "payroll.json",
                "payroll.txt",
                "gzip",
                "zip",
                "xlsx"
            })
    void aDamagedFileIsReadOrRejectedByName(String sample) throws Exception {
        byte[] original = sample(sample);
        fuzz(sample, random -> BadFiles.damaged(original, random));
    }

    /** Damage to the packed bytes seldom gets past their checksum. */
    @Test
    void aWorkbookWithADamagedPartIsReadOrRejectedByName() throws Exception {
        fuzz("xlsx", random -> {
            Map<String, String> parts = Packed.workbook(Packed.HEADINGS + Packed.ROW);
            String name = random.nextBoolean()
                    ? Packed.SHEET
                    : List.copyOf(parts.keySet()).get(random.nextInt(parts.size()));
            parts.computeIfPresent(
                    name, (key, xml) -> new String(BadFiles.damaged(xml.getBytes(UTF_8), random), UTF_8));
            return Packed.zip(parts);
        });
    }

    @Test
    void anAmountInAnyLocaleIsReadExactlyOrRejected() throws Exception {
        Random random = new Random(7);
        List<Locale> locales = List.of(Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.forLanguageTag("de-CH"));
        for (int round = 0; round < 1500; round++) {
            BigDecimal amount = BigDecimal.valueOf(random.nextLong(1L << random.nextInt(1, 50)), random.nextInt(4));
            NumberFormat format = NumberFormat.getNumberInstance(locales.get(random.nextInt(locales.size())));
            format.setGroupingUsed(random.nextBoolean());
            format.setMinimumFractionDigits(amount.scale());
            String text = format.format(amount);

            Reading reading = Reading.of(host("a.csv"), fixture("payroll.csv").replace("1234.56", '"' + text + '"'));
            if (text.matches("[1-9]\\d{0,2}[.,]\\d{3}")) {
                assertThat(reading.onlyProblem().detail()).contains("decimalSeparator");
            } else {
                assertThat(reading.payments.get(0).amount()).as(text).isEqualTo(amount);
            }
        }
    }

    private interface Damage {
        byte[] next(Random random) throws IOException;
    }

    private static void fuzz(String sample, Damage damage) throws Exception {
        int rounds = Integer.getInteger("h2h.fuzz.rounds", 1500);
        int refused = BadFiles.fuzz(20270104, rounds, random -> {
            Reading reading = Reading.of(hostFor(sample), damage.next(random));
            assertThat(reading.payments.stream()
                            .filter(payment -> payment.valueDate().equals(Payment.NO_DATE)))
                    .hasSizeLessThanOrEqualTo(reading.problems.size());
        });
        assertThat(refused).isStrictlyBetween(0, rounds);
    }

    private static StepRun hostFor(String sample) {
        return host(sample).withSettings(sample.endsWith(".txt") ? FixedWidthTest.SETTINGS : Map.of());
    }

    private static byte[] sample(String name) throws IOException {
        return switch (name) {
            case "gzip" -> Packed.gzip(sample("payroll.csv"));
            case "zip" -> Packed.zip(Map.of("a.csv", fixture("payroll.csv")));
            case "xlsx" -> Packed.zip(Packed.workbook(Packed.HEADINGS + Packed.ROW));
            default -> fixture(name).getBytes(UTF_8);
        };
    }
}
