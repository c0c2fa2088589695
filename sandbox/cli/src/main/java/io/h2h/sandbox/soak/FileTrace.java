package io.h2h.sandbox.soak;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.system.Program;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the soak needs of {@code h2h:trace}.
 *
 * @param origins the bundles that worked on the file, each with its version
 * @param answeredAt when its final report had been delivered
 */
record FileTrace(
        String state,
        long inDoubt,
        Set<String> origins,
        int failedSteps,
        @Nullable Instant answeredAt) {
    private static final int TRACES_PER_LOGIN = 200;

    /** By the files' names. */
    static Map<String, FileTrace> readAll(Console console, List<String> fileIds) throws IOException {
        Map<String, FileTrace> traces = new HashMap<>();
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path out = scratch.path().resolve("traces.json");
            for (int from = 0; from < fileIds.size(); from += TRACES_PER_LOGIN) {
                String commands = fileIds.subList(from, Math.min(fileIds.size(), from + TRACES_PER_LOGIN)).stream()
                        .map(id -> Console.line(List.of("h2h:trace", "--json", id)))
                        .collect(Collectors.joining("; "));
                Program.Result result = console.stream(commands, Redirect.to(out.toFile()));
                if (result.status() != 0) {
                    throw new IOException("h2h:trace failed: " + result.text());
                }
                try (MappingIterator<JsonNode> lines =
                        Json.MAPPER.readerFor(JsonNode.class).readValues(out.toFile())) {
                    lines.readAll()
                            .forEach(trace -> traces.put(trace.at("/file/name").asText(), of(trace)));
                }
            }
        }
        return traces;
    }

    private static FileTrace of(JsonNode trace) {
        Set<String> origins = new HashSet<>();
        int failedSteps = 0;
        Instant answeredAt = null;
        for (JsonNode event : trace.path("events")) {
            String kind = event.path("event").asText();
            if (kind.equals("STEP_OK") || kind.equals("EXTENSION_USED")) {
                origins.add(event.path("bundle").asText());
            } else if (kind.equals("STEP_FAILED")) {
                failedSteps++;
            } else if (kind.equals("REPORT_DELIVERED")
                    && event.path("detail").asText().contains(".final.")) {
                answeredAt = Instant.parse(event.path("at").asText());
            }
        }
        JsonNode file = trace.path("file");
        return new FileTrace(
                file.path("state").asText(), file.path("inDoubt").asLong(), origins, failedSteps, answeredAt);
    }
}
