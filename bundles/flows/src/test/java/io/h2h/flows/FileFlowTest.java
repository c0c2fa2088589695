package io.h2h.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.flows.content.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class FileFlowTest {
    private static final Workshop WORKSHOP = new Workshop(() -> null, () -> null);
    private static final String APPEND = "steps: [split: {stream: %s, steps: [to: 'intake:append']}]";

    @AfterAll
    static void stop() {
        WORKSHOP.close();
    }

    @Test
    void linesComeThroughWhateverTheirEndsAndLengths() throws IOException {
        Random random = new Random(7);
        for (int round = 0; round < 20; round++) {
            List<String> lines =
                    random.ints(30, 1, 20_000).mapToObj("é"::repeat).toList();
            String end = List.of("\n", "\r\n", "\r", "\n\n").get(round % 4);
            String file = (round % 3 == 0 ? "\uFEFF" : "") + String.join(end, lines) + (round % 5 == 0 ? "" : end);

            assertThat(read(APPEND.formatted("lines"), file.getBytes(UTF_8)))
                    .containsExactly(String.join("\n", lines) + "\n");
        }
    }

    @Test
    void chunksAddUpToTheFileAndJsonKeepsItsDecimals() throws IOException {
        assertThat(read("limits: {chunkBytes: 3}\n" + APPEND.formatted("chunks"), "aé\r\nbcd".getBytes(UTF_8)))
                .containsExactly("aé\r\nbcd");
        assertThat(read(APPEND.formatted("auto"), "{\"a\": 0.10}".getBytes(UTF_8)))
                .containsExactly("{\"a\":0.10}\n");
    }

    @Test
    void fragmentsSayWhereTheyCameFrom() throws IOException {
        String flow = """
                steps:
                  - setHeader: {name: Content-Length, constant: 6}
                  - split:
                      stream: ndjson
                      group: 2
                      steps:
                        - setBody:
                            simple: >-
                              ${header.CamelStreamOrigin} ${header.CamelStreamOffset} ${header.CamelStreamBatchSize}
                              ${header.CamelStreamSourceContentType} (${header.Content-Type}${header.Content-Length})
                        - to: intake:append
                """;

        assertThat(read(flow, "1\n2\n3\n".getBytes(UTF_8)))
                .containsExactly("in.ndjson 0 2 application/x-ndjson ()\nin.ndjson 4 1 application/x-ndjson ()\n");
    }

    @Test
    void noPieceIsLostOrHandedOnTwice() {
        String split = "steps: [split: {stream: lines, steps: [%s]}]";
        Map.of(
                        split.formatted("filter: {simple: '${body} == 1', steps: [to: 'intake:append']}"),
                        "left out piece 2",
                        split.formatted("loop: {constant: 2, steps: [to: 'intake:append']}"),
                        "twice",
                        "steps: [stop: {}]",
                        "VAL_019",
                        "steps: [doTry: {steps: [split: {stream: lines, steps: [throwException: {message: bad}]}],"
                                + " doCatch: [{exception: java.lang.Exception, steps: [removeHeader: x]}]}]",
                        "bad",
                        "steps: [log: {message: '${body}', loggingLevel: ERROR}]",
                        "reads a stream twice",
                        "limits: {bodyBytes: 3}\nsteps: [convertBodyTo: String]",
                        "FILE_005",
                        APPEND.formatted("ndjson"),
                        "Line 2: It is not JSON",
                        APPEND.formatted("zip"),
                        "not a zip")
                .forEach((flow, complaint) -> assertThatThrownBy(() -> read(flow, "1\nx\n".getBytes(UTF_8)), flow)
                        .hasMessageContaining(complaint));
    }

    @Test
    void aSplitThatJoinsItsFragmentsCannotHandOnJustOne() throws IOException {
        String split = "steps: [split: {stream: lines, aggregationStrategy: %s, steps: [%s]}, to: 'intake:append']";
        String firstOnly = "choice: {when: [{simple: '${body} == 1', steps: [to: 'intake:append']}]}";
        byte[] file = "1\n2\n".getBytes(UTF_8);

        assertThat(read(split.formatted("list", "setBody: {simple: 'x${body}'}"), file))
                .containsExactly("x1\nx2\n");
        assertThatThrownBy(() -> read(split.formatted("list", firstOnly), file))
                .hasMessageContaining("would lose the other pieces");
        assertThatThrownBy(() -> read(split.formatted("latest", "removeHeader: x"), file))
                .hasMessageContaining("all but the last");
    }

    @Test
    void aZipThatIsCutAnywhereOrTooLargeIsRefused() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (String name : List.of("a", "b")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.repeat(100).getBytes(UTF_8));
            }
        }
        byte[] whole = packed.toByteArray();
        String flow = "steps: [split: {stream: zip, steps: [to: 'intake:file']}]";

        assertThat(read(flow, whole)).containsExactly("a".repeat(100), "b".repeat(100));
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(flow, cut)).hasMessageContaining("FILE_001");
        }
        assertThatThrownBy(() -> read("limits: {zipBytes: 150}\n" + flow, whole))
                .hasMessageContaining("zipBytes");
        assertThatThrownBy(() -> read("limits: {zipEntries: 1}\n" + flow, whole))
                .hasMessageContaining("zipEntries");
    }

    private static List<String> read(String flow, byte[] file) throws IOException {
        List<String> parts = new CopyOnWriteArrayList<>();
        new StandInHost(WORKSHOP, StandInHost.flow(1, "for: file\n" + flow))
                .read(
                        new ByteArrayInputStream(file),
                        (name, content) -> parts.add(new String(Values.bytes(content), UTF_8)));
        return parts;
    }
}
