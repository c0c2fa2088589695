package io.h2h.shell;

import com.fasterxml.jackson.core.JsonGenerator;
import io.h2h.host.operator.Reviews;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints what became of each payment as it is known, since there may be a million, and then the counts. */
final class FindingsOutput implements Consumer<Reviews.Finding>, AutoCloseable {
    private final PrintStream out;
    private final @Nullable JsonGenerator json;
    private final Map<Reviews.Result, Long> counts = new EnumMap<>(Reviews.Result.class);

    FindingsOutput(PrintStream out, boolean asJson) throws IOException {
        this.out = out;
        this.json = asJson ? Json.stream(out) : null;
        if (json != null) {
            json.writeStartObject();
            json.writeArrayFieldStart("payments");
        }
    }

    /** What was known already is only counted. */
    @Override
    public void accept(Reviews.Finding finding) {
        counts.merge(finding.result(), 1L, Long::sum);
        if (finding.result() == Reviews.Result.AGREED) {
            return;
        }
        if (json == null) {
            out.println(Terminals.safe(
                    "%-20s | %-10s | %s".formatted(finding.paymentId(), finding.result(), finding.detail())));
            return;
        }
        try {
            json.writeObject(finding);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long count(Reviews.Result result) {
        return counts.getOrDefault(result, 0L);
    }

    /** Ends a command that went through; only then does the JSON have {@code counts}. */
    void finish(Reviews.@Nullable Proposal made) throws IOException {
        if (json != null) {
            json.writeEndArray();
            json.writeObjectField("counts", counts);
            if (made != null) {
                json.writeObjectField("proposal", made);
            }
            return;
        }
        out.println(
                counts.isEmpty()
                        ? "No payments."
                        : counts.entrySet().stream()
                                .map(count -> count.getValue() + " " + count.getKey())
                                .collect(Collectors.joining(", ")));
        if (made != null) {
            out.println("Proposal " + made.id() + " waits for an approver: h2h:approve " + made.id());
        }
    }

    @Override
    public void close() throws IOException {
        if (json != null) {
            json.close();
            out.println();
        }
    }
}
