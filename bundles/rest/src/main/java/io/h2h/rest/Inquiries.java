package io.h2h.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.api.report.ReportFile;
import io.h2h.host.http.HttpRefusal;
import io.h2h.host.partner.PartnerDesk;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;

/** The operations that only read. */
final class Inquiries {
    private static final int BUFFER_BYTES = 32 << 10;

    private final PartnerDesk desk;

    Inquiries(PartnerDesk desk) {
        this.desk = desk;
    }

    void files(Call call) {
        ask(
                call,
                "file",
                () -> Optional.of(Views.page(desk.files(call.partnerId(), call.after(), call.limit()), Views::file)));
    }

    void file(Call call) {
        ask(call, "file", () -> desk.file(call.partnerId(), call.id()).map(Views::file));
    }

    void payments(Call call) {
        ask(
                call,
                "file",
                () -> desk.payments(call.partnerId(), call.id(), call.after(), call.limit())
                        .map(page -> Views.page(page, Views::payment)));
    }

    void reports(Call call) {
        ask(
                call,
                "file",
                () -> desk.reports(call.partnerId(), call.id(), call.after(), call.limit())
                        .map(page -> Views.page(page, Views::report)));
    }

    void payment(Call call) {
        ask(call, "payment", () -> desk.payment(call.partnerId(), call.id()).map(Views::payment));
    }

    void account(Call call) {
        ask(
                call,
                "account",
                () -> desk.balance(call.caller().channel(), call.id()).map(Views::balance));
    }

    void report(Call call) {
        call.block(call.caller().transfers(), () -> {
            ReportFile report = desk.reportContent(call.partnerId(), call.id()).orElseThrow(() -> unknown("report"));
            call.response()
                    .getHeaders()
                    .put(HttpHeader.CONTENT_TYPE, "application/octet-stream")
                    .put(
                            "Content-Disposition",
                            "attachment; filename=\"" + report.name().replaceAll("[^A-Za-z0-9._-]", "_") + "\"");
            // Not closed on a failure, which would make a part look like the whole.
            OutputStream out = new BufferedOutputStream(Content.Sink.asOutputStream(call.response()), BUFFER_BYTES);
            report.content().writeTo(out);
            out.close();
            call.callback().succeeded();
        });
    }

    private static void ask(Call call, String what, Supplier<Optional<ObjectNode>> question) {
        call.block(call.caller().queries(), () -> {
            try {
                call.answer(HttpStatus.OK_200, question.get().orElseThrow(() -> unknown(what)));
            } catch (IllegalArgumentException e) {
                throw Call.badRequest(String.valueOf(e.getMessage()));
            }
        });
    }

    static HttpRefusal unknown(String what) {
        return new HttpRefusal(HttpStatus.NOT_FOUND_404, "You have no such " + what + ".");
    }
}
