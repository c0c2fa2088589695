package io.h2h.transform.spec;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.Definition;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import io.h2h.host.mapping.XmlElement;
import io.h2h.transform.records.NamedRecords;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.StatedTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies a transform to one file's records, a group at a time, and accounts for every one of them. */
final class SpecRun implements Records {
    static final String TOTALS = "totals";

    /** Small enough that a group of the largest records fits one call of an engine. */
    private static final int GROUP_RECORDS = 200;

    private static final int MAX_GROUP_VALUES = 20_000;
    private static final int MAX_NOTED_REASONS = 20;
    private static final String SKIP = "skip";

    private final Definition transform;
    private final TransformSpec spec;
    private final TransformEngine engine;
    private final StepContext context;
    private final RecordSink sink;
    private final NamedRecords payments;
    private final StatedTotals totals;
    private final List<Object> group = new ArrayList<>();
    private final int[] lines = new int[GROUP_RECORDS];
    private final Multiset<String> skipped = TreeMultiset.create();
    private Object header = Map.of();
    private long recordsBeforeGroup;
    private int groupValues;

    SpecRun(Definition transform, String messageName, PaymentSink sink, StepContext context) {
        sink.identify(messageName, "");
        this.transform = transform;
        this.spec = TransformSpec.of(transform.settings(), SpecReader.SPEC);
        this.engine = context.extension(TransformEngine.class, spec.engine());
        this.context = context;
        this.sink = new RecordSink(sink);
        this.payments = new NamedRecords(this.sink, context);
        this.totals = new StatedTotals(messageName, RecordSettings.of(context.settings()), this.sink);
    }

    /** For a reader that finds totals itself. */
    PaymentSink sink() {
        return sink;
    }

    @Override
    public void header(Object next) {
        applyToGroup();
        header = next;
    }

    @Override
    public void record(Object record, int line) {
        lines[group.size()] = line;
        group.add(record);
        groupValues += size(record);
        if (group.size() == GROUP_RECORDS || groupValues > MAX_GROUP_VALUES) {
            applyToGroup();
        }
    }

    void end() {
        applyToGroup();
        if (transform.settings().has(TOTALS)) {
            try {
                declare(data(engine.apply(TransformSpec.of(transform.settings(), TOTALS), header, Map.of())), 0);
            } catch (TransformFailure e) {
                throw new GatewayException(
                        ErrorCode.FILE_001, "The agreed mapping fails on the file's totals: " + e.getMessage() + ".");
            }
        }
        payments.end();
        context.note("Applied " + transform.fullName() + ", version " + transform.version() + ", to "
                + recordsBeforeGroup + " records" + (skipped.isEmpty() ? "" : "; skipped: " + skipped.entrySet()));
    }

    private void applyToGroup() {
        if (group.isEmpty()) {
            return;
        }
        List<@Nullable Object> results;
        try {
            results = engine.applyToEach(spec, group, Map.of("header", header));
        } catch (TransformFailure e) {
            throw fault(e.index(), "fails: " + e.getMessage());
        }
        for (int i = 0; i < results.size(); i++) {
            sink.startRecord(recordsBeforeGroup + i + 1);
            Object result = results.get(i);
            if (result instanceof List<?> several && !several.isEmpty()) {
                for (Object one : several) {
                    take(one, i);
                }
            } else {
                take(result, i);
            }
        }
        recordsBeforeGroup += group.size();
        group.clear();
        groupValues = 0;
    }

    private void take(@Nullable Object result, int index) {
        Object data = result instanceof XmlElement element
                        && (element.name().equals(SKIP) || element.name().equals(TOTALS))
                ? Map.of(element.name(), element.data())
                : data(result);
        if (!(data instanceof Map<?, ?> fields) || fields.isEmpty()) {
            throw fault(index, "makes no payment of it");
        }
        if (!fields.containsKey(SKIP) && !fields.containsKey(TOTALS)) {
            payments.read(fields, lines[index]);
        } else if (fields.size() > 1) {
            throw fault(index, "gives 'skip' or 'totals' together with other fields");
        } else if (fields.containsKey(TOTALS)) {
            declare(fields.get(TOTALS), lines[index]);
        } else if (fields.get(SKIP) instanceof String reason && !reason.isBlank()) {
            String noted = Problem.quote(reason);
            skipped.add(skipped.contains(noted) || skipped.elementSet().size() < MAX_NOTED_REASONS ? noted : "others");
        } else {
            throw fault(index, "skips it with no reason");
        }
    }

    /** Figures that the transform looked for and did not find must not lapse silently. */
    private void declare(@Nullable Object stated, int line) {
        if (!(stated instanceof Map<?, ?> figures) || figures.isEmpty()) {
            throw new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, "The agreed totals are missing."));
        }
        figures.forEach((name, value) -> {
            switch (name.toString()) {
                case "messageId" -> totals.messageId(NamedRecords.cellOf(value), line);
                case "count" -> totals.count(NamedRecords.cellOf(value), line);
                case "sum" -> totals.sum(NamedRecords.cellOf(value), line);
                default ->
                    throw new GatewayException(
                            ErrorCode.FILE_001,
                            "The agreed mapping gives the total " + Problem.quote(name.toString())
                                    + ", but there are only messageId, count and sum.");
            }
        });
    }

    private GatewayException fault(int index, String complaint) {
        return new GatewayException(
                ErrorCode.FILE_001,
                "Record " + (recordsBeforeGroup + index + 1) + ", line " + lines[index] + ": the agreed mapping "
                        + complaint + ". The record is " + Problem.quote(String.valueOf(data(group.get(index)))) + ".");
    }

    private static @Nullable Object data(@Nullable Object value) {
        return value instanceof XmlElement element ? element.data() : value;
    }

    /** In values, of which a long text counts as several. */
    private static int size(@Nullable Object value) {
        if (value instanceof XmlElement element) {
            return 4 + size(element.attributes()) + size(element.content());
        }
        Iterable<?> parts = value instanceof Map<?, ?> fields
                ? fields.values()
                : value instanceof List<?> items ? items : List.of();
        int size = value instanceof String text ? 1 + text.length() / 32 : 1;
        for (Object part : parts) {
            size += size(part);
        }
        return size;
    }
}
