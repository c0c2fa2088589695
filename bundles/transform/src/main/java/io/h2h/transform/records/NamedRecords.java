package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.Limits;
import io.h2h.transform.Verdict;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads one file's records where each names its own fields, as JSON objects do. */
public final class NamedRecords {
    private static final int MAX_REMEMBERED_NAMES = 1024;
    private static final int MAX_NOTED_NAMES = 50;
    /** A dry run prints it with each payment. */
    private static final String REASON = "reason";

    private static final List<Field> SHAREABLE = List.of(
            Field.DEBIT_ACCOUNT,
            Field.DEBTOR_NAME,
            Field.DEBTOR_ADDRESS,
            Field.CURRENCY,
            Field.VALUE_DATE,
            Field.DEBIT_CREDIT);

    private static final List<Field> DEFAULTED = List.of(Field.DEBIT_ACCOUNT, Field.CURRENCY);

    private final Headings headings;
    private final RecordReader reader;
    private final PaymentSink sink;
    private final StepContext context;
    private final Map<String, Meaning> meanings = new HashMap<>();
    private final Set<String> unknownNames = new TreeSet<>();
    private final Map<Field, Cell> shared = new EnumMap<>(Field.class);
    private final Set<Field> omitted = EnumSet.noneOf(Field.class);
    private boolean started;

    private record Meaning(@Nullable Field field, boolean mayTellDirection) {}

    public NamedRecords(PaymentSink sink, StepContext context) {
        RecordSettings settings = RecordSettings.of(context.settings());
        this.headings = settings.headings();
        this.reader = new RecordReader(settings);
        this.sink = sink;
        this.context = context;
    }

    /** Values are text, exact numbers, null, or maps, whose fields are named {@code outer.inner}. */
    public void read(Map<?, ?> record, int line) {
        Verdict verdict = new Verdict();
        Map<Field, Cell> cells = new EnumMap<>(Field.class);
        boolean hasUnknown = collect("", record, UnaryOperator.identity(), cells, verdict);
        started = true;
        SHAREABLE.forEach(field -> inherit(field, cells));
        requireNamed(Field.REFERENCE, hasUnknown, cells, verdict);
        // The profile's default must not stand in for a value under another name.
        for (Field field : DEFAULTED) {
            requireNamed(field, hasUnknown && headings.isRequired(field), cells, verdict);
        }
        requireNamed(Field.DEBIT_CREDIT, headings.isRequired(Field.DEBIT_CREDIT), cells, verdict);
        verdict.handOver(reader.read(field -> cells.getOrDefault(field, Cell.ABSENT), line, verdict), sink);
    }

    /**
     * Takes what a file says once for all of its records. What it says after them comes too late for any that lacked it.
     *
     * @param localName drops from a name the objects that the records are in too
     */
    public void share(Map<?, ?> fields, UnaryOperator<String> localName, int line) {
        Verdict verdict = new Verdict();
        Map<Field, Cell> cells = new EnumMap<>(Field.class);
        collect("", fields, localName, cells, verdict);
        if (cells.containsKey(Field.AMOUNT) && cells.containsKey(Field.CREDIT_ACCOUNT)) {
            verdict.refuse(ErrorCode.FILE_001, "the object around the list is a payment itself; put all in one list.");
        }
        cells.values().removeIf(Cell::isEmpty);
        for (Field field : omitted) {
            if (cells.containsKey(field)) {
                verdict.refuse(
                        ErrorCode.FILE_001,
                        field.label() + " comes after the payments that need it; put it before them.");
            }
        }
        if (verdict.isRefused()) {
            throw new GatewayException(Problem.atLine(line, ErrorCode.FILE_001, verdict.complaint()));
        }
        shared.putAll(cells);
    }

    /** A first record with no known field means that the whole file is laid out in another way. */
    public void requireFamiliarStart(Map<?, ?> record, int line) {
        if (started) {
            return;
        }
        Map<Field, Cell> cells = new EnumMap<>(Field.class);
        collect("", record, UnaryOperator.identity(), cells, new Verdict());
        if (!cells.containsKey(Field.AMOUNT) && !cells.containsKey(Field.CREDIT_ACCOUNT)) {
            throw new GatewayException(Problem.atLine(
                    line,
                    ErrorCode.FILE_001,
                    "the object has no list 'payments', and no fields such as " + headings.examples()
                            + ". Other names need the profile's 'envelope' or 'columns'."));
        }
    }

    public void end() {
        if (!unknownNames.isEmpty()) {
            context.note("Fields that were not read: " + String.join(", ", unknownNames));
        }
    }

    public static Cell cellOf(@Nullable Object value) {
        if (value == null) {
            return Cell.EMPTY;
        } else if (value instanceof String text) {
            return text.length() > Limits.MAX_CELL_CHARS
                    ? Cell.unreadable("is longer than " + Limits.MAX_CELL_CHARS + " characters.")
                    : Cell.text(text);
        } else if (value instanceof BigDecimal number) {
            return Cell.number(number.scale() < 0 ? Cell.Kind.ROUNDED_NUMBER : Cell.Kind.NUMBER, number);
        } else if (value instanceof Double || value instanceof Float) {
            return Cell.unreadable("is a binary fraction, which is not exact.");
        } else if (value instanceof Number whole) {
            return new Cell(Cell.Kind.NUMBER, whole.toString());
        }
        return Cell.unreadable("must be text or a number, not "
                + (value instanceof List ? "a list" : Problem.quote(value.toString())) + ".");
    }

    /** True if a name was not known. */
    private boolean collect(
            String prefix, Map<?, ?> record, UnaryOperator<String> localName, Map<Field, Cell> cells, Verdict verdict) {
        boolean hasUnknown = false;
        for (Map.Entry<?, ?> entry : record.entrySet()) {
            String name = prefix.isEmpty() ? String.valueOf(entry.getKey()) : prefix + entry.getKey();
            Meaning meaning = meaningOf(name);
            if (meaning.field() == null) {
                meaning = meaningOf(localName.apply(name));
            }
            Field field = meaning.field();
            if (field != null) {
                if (cells.put(field, cellOf(entry.getValue())) != null) {
                    verdict.refuse(
                            ErrorCode.VAL_013,
                            field.label() + " is given twice, the second time as " + Problem.quote(name) + ".");
                }
            } else if (entry.getValue() instanceof Map<?, ?> nested && !holdsPayment(nested)) {
                hasUnknown |= collect(name + ".", nested, localName, cells, verdict);
            } else if (!name.equals(REASON)) {
                hasUnknown = true;
                passOver(localName.apply(name), meaning, entry.getValue(), verdict);
            }
        }
        return hasUnknown;
    }

    private void inherit(Field field, Map<Field, Cell> cells) {
        if (cells.getOrDefault(field, Cell.ABSENT).isEmpty()) {
            omitted.add(field);
            if (shared.containsKey(field)) {
                cells.put(field, shared.get(field));
            }
        }
    }

    private void passOver(String name, Meaning meaning, @Nullable Object value, Verdict verdict) {
        if (meaning.mayTellDirection()) {
            Direction.refuseHintedDebit(name, cellOf(value), verdict);
        }
        if (holdsPayment(value)) {
            verdict.refuse(
                    ErrorCode.VAL_013,
                    Problem.quote(name) + " holds further payments, which would not be paid; put all in one list.");
        }
        if (unknownNames.size() < MAX_NOTED_NAMES) {
            unknownNames.add(name);
        }
    }

    private boolean holdsPayment(@Nullable Object value) {
        if (value instanceof List<?> items) {
            for (Object item : items) {
                if (holdsPayment(item)) {
                    return true;
                }
            }
        }
        return value instanceof Map<?, ?> fields
                && names(Field.AMOUNT, "", fields)
                && names(Field.CREDIT_ACCOUNT, "", fields);
    }

    private boolean names(Field field, String prefix, Map<?, ?> fields) {
        for (Map.Entry<?, ?> entry : fields.entrySet()) {
            String name = prefix + entry.getKey();
            if (meaningOf(name).field() == field
                    || (entry.getValue() instanceof Map<?, ?> nested && names(field, name + ".", nested))) {
                return true;
            }
        }
        return false;
    }

    private void requireNamed(Field field, boolean needed, Map<Field, Cell> cells, Verdict verdict) {
        if (needed && !cells.containsKey(field) && !headings.of(field).isEmpty()) {
            verdict.refuse(
                    ErrorCode.VAL_001,
                    "the payment has no field " + Problem.quote(headings.of(field))
                            + "; add it, or have the profile's 'columns' say where " + field.label() + " is.");
        }
    }

    private Meaning meaningOf(String name) {
        if (meanings.size() > MAX_REMEMBERED_NAMES) {
            meanings.clear();
        }
        return meanings.computeIfAbsent(
                name, key -> new Meaning(headings.columnOf(key), headings.mayTellDirection(key)));
    }
}
