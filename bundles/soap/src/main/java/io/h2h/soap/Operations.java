package io.h2h.soap;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import io.h2h.api.Problem;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.http.Caller;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.Uploads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The operations of {@code payments.wsdl}. The partner is always the caller, whatever the envelope says. */
record Operations(PartnerDesk desk, Uploads uploads, SinglePayments singles) {
    private static final String KEY = "idempotencyKey";
    private static final String FILE_ID = "fileId";
    private static final List<String> PAYMENT_FIELDS = List.of(
            "reference",
            "debitAccount",
            "creditAccount",
            "creditBank",
            "beneficiaryName",
            "amount",
            "currency",
            "valueDate",
            "narrative");
    /** Generated clients add their time zone to an {@code xs:date}. The day is the one that is written. */
    private static final Pattern ZONE = Pattern.compile("(?<=^\\d{4}-\\d\\d-\\d\\d)(Z|[+-]\\d\\d:\\d\\d)$");

    /** Blocks for a short query. The header's key is that of {@code Idempotency-Key}, as REST has it. */
    CompletableFuture<Answer> answer(Caller caller, Envelope request, @Nullable String headerKey) {
        String partnerId = caller.channel().partnerId();
        Answer answer = Answer.to(request.operation());
        return switch (request.operation()) {
            case "SubmitFile" ->
                CompletableFuture.supplyAsync(
                        () -> answer.receipt(submitFile(caller, request, headerKey)), caller.transfers());
            case "SubmitPayment" ->
                submitPayment(caller, request, headerKey).outcome().thenApply(answer::payment);
            case "GetFileStatus" ->
                completedFuture(answer.file(
                        desk.file(partnerId, onlyText(request, FILE_ID)).orElseThrow(() -> Fault.notFound("file"))));
            case "GetPaymentStatus" ->
                completedFuture(answer.payment(desk.payment(partnerId, onlyText(request, "paymentId"))
                        .orElseThrow(() -> Fault.notFound("payment"))));
            case "ListPayments" -> completedFuture(listPayments(partnerId, request, answer));
            default -> throw request.fault("There is no operation " + Problem.quote(request.operation()) + ".");
        };
    }

    private Uploads.Receipt submitFile(Caller caller, Envelope request, @Nullable String headerKey) {
        Map<String, String> fields = request.textsBefore("content", List.of("name", KEY));
        try {
            return uploads.accept(
                    caller.channel(),
                    required(fields, "name"),
                    keyOf(fields, headerKey),
                    caller.correlationId(),
                    new FileContent(request));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SinglePayments.Submission submitPayment(Caller caller, Envelope request, @Nullable String headerKey) {
        String key = keyOf(request.textsBefore("order", List.of(KEY)), headerKey);
        Map<String, String> fields = request.texts(PAYMENT_FIELDS);
        request.finish();
        if (key == null || key.length() > Uploads.MAX_KEY_CHARS) {
            throw Fault.malformed("A payment needs an " + KEY + " of 1 to " + Uploads.MAX_KEY_CHARS + " characters.");
        }
        if (fields.values().stream().mapToInt(String::length).sum() > SinglePayment.MAX_BYTES) {
            throw Fault.malformed("A payment's fields may have " + SinglePayment.MAX_BYTES + " characters in all.");
        }
        fields.computeIfPresent("valueDate", (name, date) -> ZONE.matcher(date).replaceFirst(""));
        return singles.submit(caller.channel(), key, SinglePayment.of(fields), caller.correlationId());
    }

    private Answer listPayments(String partnerId, Envelope request, Answer answer) {
        Map<String, String> fields = request.texts(List.of(FILE_ID, "after", "limit"));
        request.finish();
        String typed = fields.getOrDefault("limit", "");
        Integer limit = typed.isEmpty() ? Integer.valueOf(Page.DEFAULT_ITEMS) : Ints.tryParse(typed);
        if (limit == null) {
            throw Fault.malformed("limit " + Problem.quote(typed) + " must be a whole number.");
        }
        try {
            return answer.page(
                    desk.payments(partnerId, required(fields, FILE_ID), Strings.emptyToNull(fields.get("after")), limit)
                            .orElseThrow(() -> Fault.notFound("file")));
        } catch (IllegalArgumentException e) {
            throw Fault.malformed(String.valueOf(e.getMessage()));
        }
    }

    private static @Nullable String keyOf(Map<String, String> fields, @Nullable String headerKey) {
        String key = Strings.emptyToNull(fields.get(KEY));
        if (key != null && headerKey != null && !key.equals(headerKey)) {
            throw Fault.malformed(KEY + " and the header Idempotency-Key differ.");
        }
        return key != null ? key : Strings.emptyToNull(headerKey);
    }

    private static String onlyText(Envelope request, String name) {
        Map<String, String> fields = request.texts(List.of(name));
        request.finish();
        return required(fields, name);
    }

    private static String required(Map<String, String> fields, String name) {
        String value = fields.getOrDefault(name, "");
        if (value.isEmpty()) {
            throw Fault.malformed(name + " is missing.");
        }
        return value;
    }
}
