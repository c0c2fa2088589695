package io.h2h.transform;

import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Bytes;
import io.h2h.api.Payment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchiveTest {
    private static final String CSV = fixture("payroll.csv");

    @Test
    void gzipAndZipGiveThePaymentsOfWhatTheyHold() throws Exception {
        List<Payment> expected = Reading.of(host("a"), CSV).payments;
        byte[] fromAMac = Packed.zip(
                ImmutableMap.of("jan/", "", "jan/.DS_Store", "x", "jan/a.csv", CSV, "__MACOSX/jan/._a.csv", "x"));
        byte[] twoMembers = Bytes.concat(
                Packed.gzip(CSV.substring(0, 99).getBytes(UTF_8)),
                Packed.gzip(CSV.substring(99).getBytes(UTF_8)));

        assertThat(Reading.of(host("a.zip"), fromAMac).payments).isEqualTo(expected);
        assertThat(Reading.of(host("a.csv.gz.pgp"), twoMembers).payments).isEqualTo(expected);
        assertThat(Reading.of(host("a.gz"), Packed.gzip(Packed.zip(Packed.workbook(Packed.HEADINGS + Packed.ROW))))
                        .payments)
                .hasSize(1);
    }

    @Test
    void severalFilesAreRefusedByName() throws Exception {
        assertThat(refusal(host("a"), Packed.zip(ImmutableMap.of("a.csv", CSV, "b.csv", CSV)))
                        .detail())
                .contains("'a.csv' and 'b.csv'", "flow");
        assertThat(refusal(host("a"), Packed.zip(ImmutableMap.of("README", "Hello", "b.csv", CSV)))
                        .detail())
                .contains("'README' and 'b.csv'");
    }

    @Test
    void aCutArchiveIsRefused() throws Exception {
        byte[] gzip = Packed.gzip(CSV.getBytes(UTF_8));

        assertThat(refusal(host("a"), Arrays.copyOf(gzip, gzip.length - 3)).detail())
                .contains("cut short");
        assertThat(refusal(host("a"), Arrays.copyOf(Packed.zip(Map.of("a.csv", CSV)), 90))
                        .detail())
                .contains("cut short");
    }

    @Test
    void nestingEntriesAndExpansionAreBounded() throws Exception {
        Map<String, String> folders = new HashMap<>();
        for (int i = 0; i <= 1000; i++) {
            folders.put(i + "/", "");
        }
        byte[] sheetOfSpaces = Packed.zip(Packed.workbook(Packed.HEADINGS + " ".repeat(17 << 20)));

        assertThat(refusal(host("a"), Packed.gzip(Packed.gzip(CSV.getBytes(UTF_8))))
                        .detail())
                .contains("another archive");
        assertThat(refusal(host("a"), Packed.zip(folders)).detail()).contains("1000 entries");
        assertThat(refusal(host("a"), sheetOfSpaces).detail()).contains("250 times");
    }

    @Test
    void wellFormedFillerIsBounded() {
        String xml = fixture("plain-v03.xml")
                .replace("<InitgPty/>", "<InitgPty>" + ("<a/>" + " ".repeat(1020)).repeat(18 << 10) + "</InitgPty>");

        assertThat(refusal(host("a"), CSV + "\n".repeat(1_200_000)).detail()).contains("empty rows");
        assertThat(refusal(host("a"), xml).detail()).contains("next to no payments");
    }
}
