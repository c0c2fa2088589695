package io.h2h.transform.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.Limits;
import io.h2h.transform.PieceLimit;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.StatedTotals;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams the records of a file that is a list of objects, an object around such a list, or one object after another. */
public final class JsonRecords {
    public static final List<String> KEYS = List.of(Envelope.KEY);

    private static final String MESSAGE_NAME = "JSON";
    private static final int MAX_NAME_CHARS = 256;
    private static final int MAX_NUMBER_CHARS = 100;

    private final JsonParser json;
    private final PieceLimit input;
    private final Envelope envelope;
    private final StatedTotals totals;
    private final Handler handler;
    private final JsonValues outer;
    private final Map<String, @Nullable Object> outerFields = new LinkedHashMap<>();
    private boolean listSeen;

    /** Values are text, {@code BigDecimal}, {@code Boolean}, null, lists and maps. */
    @FunctionalInterface
    public interface Handler {
        void record(Map<String, @Nullable Object> fields, int line) throws IOException;

        /** What the object around the list says: once for the fields before the list, and once for those after. */
        default void surroundings(Map<String, @Nullable Object> fields, int line) {}
    }

    private JsonRecords(JsonParser json, PieceLimit input, Envelope envelope, StatedTotals totals, Handler handler) {
        this.json = json;
        this.input = input;
        this.envelope = envelope;
        this.totals = totals;
        this.handler = handler;
        this.outer = new JsonValues(json);
    }

    public static void check(Settings settings) {
        new Envelope(settings);
    }

    public static void read(InputStream content, PaymentSink sink, StepContext context, Handler handler)
            throws IOException {
        sink.identify(MESSAGE_NAME, "");
        RecordSettings settings = RecordSettings.of(context.settings());
        PieceLimit input = new PieceLimit(content, "An object with the space before it");
        try (JsonParser json = factory().createParser(settings.decode(input))) {
            try {
                new JsonRecords(
                                json,
                                input,
                                new Envelope(context.settings()),
                                new StatedTotals(MESSAGE_NAME, settings, sink),
                                handler)
                        .readFile();
            } catch (JsonProcessingException | CharacterCodingException e) {
                input.rethrowSourceFailure();
                int line = json.currentLocation().getLineNr();
                throw e instanceof JsonProcessingException fault
                        ? malformed(fault, line)
                        : settings.wrongEncoding(line);
            }
        }
    }

    private void readFile() throws IOException {
        JsonToken first = json.nextToken();
        if (first == null) {
            throw new GatewayException(ErrorCode.FILE_004, "The file holds no payments.");
        } else if (first == JsonToken.START_ARRAY) {
            readList();
        } else {
            readFirstObject();
        }
        while (json.nextToken() != null) {
            if (listSeen) {
                throw outer.fault(ErrorCode.FILE_001, "the file goes on after the end of its list of payments.");
            }
            readRecord();
        }
        envelope.requireMapped();
    }

    /** Only at its end is it known to be a payment rather than an envelope. */
    private void readFirstObject() throws IOException {
        requireObject();
        int line = outer.line();
        readOuter("");
        if (listSeen) {
            handOverSurroundings();
        } else {
            input.pieceEnded();
            handler.record(outerFields, line);
        }
    }

    private void readOuter(String prefix) throws IOException {
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            String path = prefix + name;
            JsonToken value = json.nextToken();
            if (envelope.isPayments(path)) {
                if (value != JsonToken.START_ARRAY || listSeen) {
                    throw outer.fault(
                            ErrorCode.FILE_001, Problem.quote(path) + " must be given once, as a list in [ ].");
                }
                handOverSurroundings();
                readList();
            } else if (value == JsonToken.START_OBJECT && envelope.leadsToPayments(path)) {
                readOuter(path + ".");
            } else {
                outer.put(outerFields, path);
            }
        }
    }

    private void handOverSurroundings() {
        envelope.declare("", outerFields, totals, outer.line());
        handler.surroundings(outerFields, outer.line());
        outerFields.clear();
    }

    private void readList() throws IOException {
        listSeen = true;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            readRecord();
        }
    }

    private void readRecord() throws IOException {
        requireObject();
        int line = outer.line();
        Map<String, @Nullable Object> fields = new JsonValues(json).object();
        input.pieceEnded();
        handler.record(fields, line);
    }

    private void requireObject() throws IOException {
        if (!json.isExpectedStartObjectToken()) {
            throw outer.fault(
                    ErrorCode.FILE_001, Problem.quote(json.getText()) + " stands where a payment in { } belongs.");
        }
    }

    /** Each file has its own factory, since a shared one would keep the names that any partner has sent. */
    private static JsonFactory factory() {
        return JsonFactory.builder()
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Limits.MAX_DEPTH)
                        .maxNameLength(MAX_NAME_CHARS)
                        .maxNumberLength(MAX_NUMBER_CHARS)
                        .build())
                .build();
    }

    private static GatewayException malformed(JsonProcessingException fault, int line) {
        if (fault instanceof StreamConstraintsException) {
            return new GatewayException(Problem.atLine(
                    line,
                    ErrorCode.FILE_005,
                    "the JSON is nested more than " + Limits.MAX_DEPTH + " deep, or has a name of more than "
                            + MAX_NAME_CHARS + " or a number of more than " + MAX_NUMBER_CHARS + " characters."));
        }
        // The parser's advice on its own options means nothing to a partner.
        String cause = fault instanceof JsonEOFException
                ? "it ends too early"
                : fault.getOriginalMessage()
                        .replaceFirst("(?s)(?:: enable `| \\((?:not recognized|for |start marker|consider)).*", "");
        return new GatewayException(Problem.atLine(
                line,
                ErrorCode.FILE_001,
                "the JSON is not well formed: " + cause + "."
                        + (cause.contains("code 0)")
                                ? " Text that is not UTF-8 needs the profile's 'encoding'."
                                : "")));
    }
}
