package io.h2h.testkit;

import io.h2h.api.ErrorCode;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.GatewayException;
import io.h2h.api.Headers;
import io.h2h.api.Payment;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.xml.validation.Schema;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;

/** Stands in for the host: set up a file's context, then call a step or a format. */
public final class StepRun implements StepContext {
    static final String FILE_ID = "TESTFILE";

    private static final CamelContext CAMEL = new DefaultCamelContext();

    private final Map<Class<?>, Map<String, Object>> extensions = new HashMap<>();
    private final Map<String, Object> properties = new HashMap<>();
    private final Map<String, Schema> schemas = new HashMap<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private String partnerId = "ACME";
    private String fileName = "payments";
    private Instant receivedAt = Instant.now();
    private Settings settings = Settings.NONE;
    private boolean schemasEnforced;
    private boolean dryRun;

    public StepRun forPartner(String id) {
        partnerId = id;
        return this;
    }

    public StepRun withFileName(String name) {
        fileName = name;
        return this;
    }

    /** The bank's time zone is UTC here. */
    public StepRun withReceivedAt(Instant time) {
        receivedAt = time;
        return this;
    }

    public StepRun withSettings(Map<String, ?> values) {
        settings = new Settings(new LinkedHashMap<>(values));
        return this;
    }

    public <T> StepRun withExtension(Class<T> type, String name, T extension) {
        extensions.computeIfAbsent(type, unused -> new TreeMap<>()).put(name, extension);
        return this;
    }

    /** Installs a schema; it binds after {@link #enforceSchemas}. */
    public StepRun withSchema(String namespace, Schema schema) {
        schemas.put(namespace, schema);
        return this;
    }

    public StepRun withProperty(String name, Object value) {
        properties.put(name, value);
        return this;
    }

    /** As in a check or a rehearsal. */
    public StepRun asDryRun() {
        dryRun = true;
        return this;
    }

    /** Calls a step, and returns the exchange as the step left it. */
    public Exchange call(Processor step, Object body) throws Exception {
        Exchange exchange = new DefaultExchange(CAMEL);
        properties.forEach(exchange::setProperty);
        exchange.setProperty(ExchangeProperties.CONTEXT, this);
        exchange.setProperty(ExchangeProperties.PARTNER_ID, partnerId);
        exchange.getIn().setHeader(Headers.PARTNER_ID, partnerId);
        exchange.getIn().setBody(body);
        step.process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange;
    }

    /** Calls a payment step, and returns what became of each payment. */
    public List<PaymentEntry> callWith(Processor step, Payment... payments) throws Exception {
        List<PaymentEntry> entries = IntStream.range(0, payments.length)
                .mapToObj(position -> new PaymentEntry(fileId(), position, payments[position]))
                .toList();
        callKeeping(step, new PaymentGroup(entries));
        return entries;
    }

    /** Calls a posting step, and returns where each payment that it sent stands. */
    public List<PaymentResult> post(Processor step, Payment... payments) throws Exception {
        DuePayments due = new DuePayments(payments);
        callKeeping(step, due);
        return due.results();
    }

    /** Has a format read a file, and returns what it found. */
    public CollectingSink read(PaymentFormat format, byte[] file) throws IOException {
        CollectingSink sink = new CollectingSink();
        format.read(new ByteArrayInputStream(file), sink, this);
        return sink;
    }

    /** Has a format write a report, and fails if it closes the stream, which later steps still need. */
    public byte[] write(ReportFormat format, Report report) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void close() {
                throw new AssertionError("A report format must leave the stream open");
            }
        };
        format.write(report, out, this);
        return out.toByteArray();
    }

    @SuppressWarnings("ReferenceEquality") // The host insists on the very same body too.
    private void callKeeping(Processor step, Object body) throws Exception {
        if (call(step, body).getMessage().getBody() != body) {
            throw new AssertionError("The step replaced the payments, which the host does not allow");
        }
    }

    /** What steps have added to the trace. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    @Override
    public String partnerId() {
        return partnerId;
    }

    @Override
    public String fileId() {
        return FILE_ID;
    }

    @Override
    public String fileName() {
        return fileName;
    }

    @Override
    public Instant receivedAt() {
        return receivedAt;
    }

    @Override
    public LocalDate receivedOn() {
        return LocalDate.ofInstant(receivedAt, ZoneOffset.UTC);
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public boolean dryRun() {
        return dryRun;
    }

    @Override
    public <T> T extension(Class<T> type, String name) {
        Object found = extensions.getOrDefault(type, Map.of()).get(name);
        if (found == null) {
            throw new GatewayException(ErrorCode.SYS_001, type.getSimpleName() + " '" + name + "' is not installed.");
        }
        return type.cast(found);
    }

    @Override
    public List<String> extensionNames(Class<?> type) {
        return List.copyOf(extensions.getOrDefault(type, Map.of()).keySet());
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return schemasEnforced ? Optional.ofNullable(schemas.get(namespace)) : Optional.empty();
    }

    @Override
    public void enforceSchemas() {
        schemasEnforced = true;
    }

    @Override
    public void note(String text) {
        notes.add(text);
    }
}
