package io.h2h.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.h2h.store.file.FileIds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;

class EvidenceTest extends AuditedStore {
    @Test
    void aFilesEvidenceIsWholeSummedAndOnRecord() throws IOException {
        Map<String, String> zip = export(postedFile(0, payment("A", 0), payment("B", 0)), null);

        assertThat(zip).containsEntry("original/_._pay.csv", "original").containsEntry("reports/1-final.xml", "report");
        assertThat(zip.get("file.csv")).contains("signature,Proven: signed by 0xABCD", "audit_head,1:");
        assertThat(zip.get("payments.csv")).contains("POSTED,ACSC,,T0", "POSTED,ACSC,,T1");
        assertThat(zip.get("history.csv")).hasLineCount(5);
        assertThat(zip.get("trail.csv")).contains("FILE_ACCEPTED", "EVIDENCE_EXPORTED,,,By olga: ");
        assertThat(zip.remove("SHA256SUMS").lines())
                .containsExactlyInAnyOrderElementsOf(zip.keySet().stream()
                        .map(path -> Hashing.sha256().hashString(zip.get(path), UTF_8) + "  " + path)
                        .toList());
    }

    @Test
    void aPaymentsTablesShowNoOtherPayment() throws IOException {
        long file = postedFile(0, payment("A", 0), payment("B", 0));
        Map<String, String> zip = export(file, FileIds.text(file) + "-2");
        assertThat(zip.get("payments.csv")).hasLineCount(2).contains(",T1");
        assertThat(zip.get("history.csv")).hasLineCount(3).contains(",T1");
    }

    @Test
    void noCellStartsAFormula() throws IOException {
        long file = postedFile(0, payment("=1+1", 0).withNarrative("a;@SUM(1)\n -2"));
        assertThat(export(file, null).get("payments.csv")).contains(",'=1+1,", "a;'@SUM(1)\n' -2");
    }

    private Map<String, String> export(long file, String payment) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new Evidence(database, file, payment).export(NODE, "olga", bytes);
        Map<String, String> entries = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), new String(zip.readAllBytes(), UTF_8));
            }
        }
        return entries;
    }
}
