package io.h2h.sandbox.cli;

import io.h2h.sandbox.chaos.KafkaBroker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows that {@code bench} prints when it is asked for no format or count. */
final class BenchSuite {
    private static final List<String> ROWS = List.of(
            "--count 100000",
            "--count 100000 --references random",
            "--count 1000000 --heap 256m",
            "--count 1000000 --heap 256m --references random",
            "--count 100000 --stored 10000000 --references random",
            "--format pain001 --count 10 --runs 15",
            "small-files",
            "idle",
            "slow-core",
            "start",
            "rest",
            "soap",
            "websocket",
            "kafka");

    private BenchSuite() {}

    /** Each row's arguments, followed by those of the given options that it does not set itself. */
    static List<String[]> rows(Map<String, List<String>> given) throws IOException {
        boolean hasKafka = KafkaBroker.classPath().isPresent();
        if (!hasKafka) {
            Terminal.progress("There is no Kafka here, so its row is left out; in a checkout, run 'h2h bench kafka'.");
        }
        return ROWS.stream()
                .filter(row -> !row.equals("kafka") || hasKafka)
                .map(row -> List.of(("bench " + row).split(" ", -1)))
                .map(row -> Stream.concat(
                                row.stream(),
                                given.entrySet().stream()
                                        .filter(option -> !row.contains(option.getKey()))
                                        .flatMap(option ->
                                                Stream.concat(Stream.of(option.getKey()), option.getValue().stream())))
                        .toArray(String[]::new))
                .toList();
    }
}
