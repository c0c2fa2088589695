package io.h2h.kafkaingress;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.h2h.api.report.ReportFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportPartsTest {
    @ParameterizedTest
    @CsvSource({"0,1", "1023,1", "1024,1", "1025,2", "4096,4"})
    void thePartsMakeTheReportAndOnlyTheLastHasItsHash(int size, int count) throws IOException {
        byte[] report = new byte[size];
        new Random(size).nextBytes(report);
        List<ProducerRecord<byte[], byte[]>> parts = new ArrayList<>();

        ReportParts.send(
                new ReportFile("name", out -> out.write(report)),
                1024,
                replies -> replies.forEach(reply -> parts.add(reply.to("replies"))));

        assertThat(parts)
                .hasSize(count)
                .filteredOn(part -> part.headers().lastHeader("Report-Sha256") != null)
                .containsExactly(parts.get(count - 1));
        assertThat(Bytes.concat(parts.stream().map(ProducerRecord::value).toArray(byte[][]::new)))
                .isEqualTo(report);
    }
}
