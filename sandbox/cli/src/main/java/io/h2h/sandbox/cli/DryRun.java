package io.h2h.sandbox.cli;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code h2h:check}, kept in a file because it grows with the payments. */
record DryRun(Path json) {
    /** One payment as the gateway read it; a field that it could not read may be null. */
    record Payment(
            String reference,
            String debitAccount,
            String creditAccount,
            String beneficiaryName,
            BigDecimal amount,
            String currency,
            @Nullable String valueDate) {}

    static DryRun of(Console console, Path file, Path json) throws IOException {
        Program.Result result = console.stream(line("--json", file), Redirect.to(json.toFile()));
        if (result.status() != 0) {
            // Karaf prints its errors on standard output, after whatever the command has printed.
            String last;
            try (Stream<String> lines = Files.lines(json)) {
                last = lines.filter(line -> !line.isBlank())
                        .reduce((earlier, later) -> later)
                        .orElse("");
            }
            throw new IOException(
                    "h2h:check failed: " + new Program.Result(result.status(), last + " ", result.err()).text());
        }
        return new DryRun(json);
    }

    static String line(String option, Path file) {
        return Console.line(List.of("h2h:check", "--partner", SandboxBank.PARTNER_ID, option, file.toString()));
    }

    boolean isAccepted() throws IOException {
        try (JsonParser verdict = at("verdict")) {
            return verdict.getText().equals("ACCEPT");
        }
    }

    /** In file order. The caller closes it. */
    MappingIterator<Payment> payments() throws IOException {
        JsonParser array = at("payments");
        array.clearCurrentToken();
        return Json.MAPPER.readValues(array, Payment.class);
    }

    private JsonParser at(String field) throws IOException {
        JsonParser parser = Json.MAPPER.createParser(json.toFile());
        parser.nextToken();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            boolean found = parser.currentName().equals(field);
            parser.nextToken();
            if (found) {
                return parser;
            }
            parser.skipChildren();
        }
        parser.close();
        throw new IOException("The answer of h2h:check has no '" + field + "'");
    }
}
