package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.Node;
import java.io.IOException;
import java.time.Duration;

/** The core that answers at once, inside the node. */
record InProcessCore(Node node) implements BenchCore {
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final String POSTINGS = "h2h-bench:postings";

    static InProcessCore await(Node node) throws IOException {
        node.await(
                START_LIMIT,
                "it has no in-process core",
                () -> node.console().run(POSTINGS).status() == 0);
        return new InProcessCore(node);
    }

    @Override
    public void addTo(Configuration configuration) {
        configuration.postThrough("memory");
    }

    @Override
    public void check(ReportAudit audit) throws IOException {
        audit.expectPostings(totals());
    }

    /** Applies the configuration, with this core in the simulator's place. */
    void postHere(Configuration configuration) throws IOException {
        addTo(configuration);
        configuration.applyThrough(node.console());
    }

    /** Its counts of {@code postings} and {@code repeats}, and their {@code sum}. */
    JsonNode totals() throws IOException {
        return Json.MAPPER.readTree(node.console().output(POSTINGS));
    }
}
