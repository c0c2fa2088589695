package io.h2h.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Ascii;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.event.Event;
import io.h2h.host.operator.Trace;
import io.h2h.store.event.Outbox;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** Writes the events of one outbox row as JSON. */
final class Payloads {
    private static final JsonFactory JSON = new JsonFactory();
    // An event that is too large for its broker would hold up all that follow.
    private static final int MAX_DETAIL_CHARS = 50_000;
    private static final int MAX_PLAIN_SCALE = 100;

    private final OutboxRow row;
    private final String fileId;
    private final String time;
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream(1024);

    @FunctionalInterface
    private interface Fields {
        void writeTo(JsonGenerator json) throws IOException;
    }

    Payloads(OutboxRow row) {
        this.row = row;
        fileId = FileIds.text(row.fileId());
        time = row.at().toString();
    }

    Event of(OutboxRow.Audited audited) {
        Trace.Event event = audited.event();
        // With the time, because a restored database gives the same numbers out again.
        return event("audit-" + audited.id() + "-" + event.at().toEpochMilli(), json -> {
            json.writeStringField("event", event.event());
            json.writeStringField("node", event.node());
            json.writeStringField("step", event.step());
            json.writeStringField("bundle", event.bundle());
            json.writeStringField("detail", Ascii.truncate(event.detail(), MAX_DETAIL_CHARS, "..."));
        });
    }

    Event of(StoredPayment stored, Change outcome) {
        String paymentId = PaymentEntry.id(fileId, row.first() + outcome.index());
        return event(paymentId + ":" + row.code(), json -> {
            json.writeStringField("status", outcome.state().status().name());
            json.writeBooleanField("clearing", outcome.state() == PaymentState.SETTLING);
            if (outcome.state() != PaymentState.REJECTED) {
                json.writeStringField("coreReference", outcome.note());
            } else if (row.code().equals(Outbox.PAYMENT_RETURNED)) {
                json.writeStringField("refundReference", outcome.note());
            }
            if (outcome.reason() != null) {
                write(json, outcome.reason());
            }
            write(json, paymentId, stored.payment());
        });
    }

    private Event event(String id, Fields fields) {
        buffer.reset();
        try (JsonGenerator json = JSON.createGenerator(buffer)) {
            json.writeStartObject();
            json.writeStringField("id", id);
            json.writeStringField("code", row.code());
            json.writeStringField("time", time);
            json.writeStringField("file", row.fileId() == AuditTrail.NO_FILE ? null : fileId);
            json.writeStringField("partner", row.partner());
            json.writeStringField("correlationId", row.correlationId());
            fields.writeTo(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Event(id, row.code(), fileId, buffer.toByteArray());
    }

    private static void write(JsonGenerator json, Problem reason) throws IOException {
        json.writeObjectFieldStart("reason");
        json.writeStringField("code", reason.code().name());
        json.writeStringField("isoCode", reason.isoReason());
        json.writeStringField("detail", reason.detail());
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, String id, Payment payment) throws IOException {
        json.writeObjectFieldStart("payment");
        json.writeStringField("id", id);
        json.writeStringField("batchId", payment.batchId());
        json.writeStringField("instructionId", payment.instructionId());
        json.writeStringField("reference", payment.reference());
        json.writeStringField("amount", exact(payment.amount()));
        json.writeStringField("currency", payment.currency());
        json.writeStringField(
                "valueDate",
                payment.valueDate().equals(Payment.NO_DATE)
                        ? null
                        : payment.valueDate().toString());
        json.writeStringField("narrative", payment.narrative());
        write(json, "debtor", payment.debtor());
        write(json, "creditor", payment.creditor());
        json.writeObjectFieldStart("details");
        for (Map.Entry<String, String> detail : new TreeMap<>(payment.details()).entrySet()) {
            json.writeStringField(detail.getKey(), detail.getValue());
        }
        json.writeEndObject();
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, String role, Party party) throws IOException {
        json.writeObjectFieldStart(role);
        json.writeStringField("name", party.name());
        json.writeStringField("account", party.account());
        json.writeStringField("bank", party.bank());
        json.writeStringField("address", party.address());
        json.writeEndObject();
    }

    /** A rejected payment can have an amount such as 1E+999999999, which must not be spelt out. */
    private static String exact(BigDecimal amount) {
        return Math.abs((long) amount.scale()) > MAX_PLAIN_SCALE ? amount.toString() : amount.toPlainString();
    }
}
