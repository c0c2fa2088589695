package io.h2h.rest;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.partner.Balance;
import io.h2h.host.partner.FileStatus;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.ReportInfo;
import io.h2h.host.partner.Uploads;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of each answer. Amounts are text, so that no client reads one as a binary fraction. */
final class Views {
    private Views() {}

    static ObjectNode receipt(Uploads.Receipt receipt) {
        return object().put("id", receipt.fileId())
                .put("name", receipt.name())
                .put("correlationId", receipt.correlationId());
    }

    static ObjectNode file(FileStatus file) {
        ObjectNode json = object().put("id", file.id())
                .put("name", file.name())
                .put("messageId", file.messageId())
                .put("correlationId", file.correlationId())
                .put("receivedAt", file.receivedAt().toString())
                .put("state", file.state().name())
                .put("status", file.status().name());
        ObjectNode counts = json.putObject("counts");
        new TreeMap<>(file.counts()).forEach((status, count) -> counts.put(status.name(), count));
        return withReason(json, file.reason());
    }

    static ObjectNode payment(PaymentResult result) {
        Payment payment = result.payment();
        return withReason(
                object().put("id", result.id())
                        .put("status", result.status().name())
                        .put("reference", payment.reference())
                        .put("debitAccount", payment.debtor().account())
                        .put("creditAccount", payment.creditor().account())
                        .put("creditBank", payment.creditor().bank())
                        .put("beneficiaryName", payment.creditor().name())
                        .put("amount", payment.amount().toPlainString())
                        .put("currency", payment.currency())
                        .put(
                                "valueDate",
                                payment.valueDate().equals(Payment.NO_DATE)
                                        ? null
                                        : payment.valueDate().toString())
                        .put("narrative", payment.narrative())
                        .put("coreReference", result.coreReference()),
                result.reason());
    }

    static ObjectNode report(ReportInfo report) {
        return object().put("id", report.id())
                .put("kind", report.kind().name().toLowerCase(Locale.ROOT))
                .put("name", report.name())
                .put("createdAt", report.createdAt().toString())
                .put("sizeBytes", report.sizeBytes());
    }

    static ObjectNode balance(Balance balance) {
        return object().put("account", balance.account())
                .put("currency", balance.currency())
                .put("available", balance.available().toPlainString());
    }

    static ObjectNode dryRun(CheckResult result, long problemCount, List<PaymentResult> problems) {
        ObjectNode json = withReason(
                object().put("verdict", result.rejection() == null ? "ACCEPT" : "REJECT"), result.rejection());
        ObjectNode totals = json.put("count", result.count()).putObject("totals");
        new TreeMap<>(result.totals()).forEach((currency, total) -> totals.put(currency, total.toPlainString()));
        ArrayNode listed = json.put("problemCount", problemCount).putArray("problems");
        for (PaymentResult problem : problems) {
            withReason(
                    listed.addObject()
                            .put("line", problem.payment().line())
                            .put("reference", problem.payment().reference())
                            .put("status", problem.status().name()),
                    problem.reason());
        }
        return json;
    }

    static <T> ObjectNode page(Page<T> page, Function<T, ObjectNode> view) {
        ObjectNode json = object();
        ArrayNode items = json.putArray("items");
        page.items().forEach(item -> items.add(view.apply(item)));
        return json.put("next", page.next());
    }

    private static ObjectNode withReason(ObjectNode json, @Nullable Problem reason) {
        if (reason == null) {
            return json.putNull("reason");
        }
        json.putObject("reason")
                .put("code", reason.code().name())
                .put("isoReason", reason.isoReason())
                .put("detail", reason.sentence());
        return json;
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
