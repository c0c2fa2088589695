package io.h2h.acknack;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.host.config.Definition;
import io.h2h.host.config.DefinitionCheck;
import io.h2h.host.mapping.TransformEngine;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Tries a template on each kind of report when it is applied, so that few faults wait for a real file. */
@Component(property = Extension.NAME + "=ACK_TEMPLATE")
public final class AckTemplateCheck implements DefinitionCheck {
    private final @Nullable TransformEngine engine;

    @Activate
    public AckTemplateCheck(
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    TransformEngine engine) {
        this.engine = engine;
    }

    @Override
    public List<Definition.Name> check(Definition definition) {
        AckTemplate template = new AckTemplate(definition.settings());
        if (engine == null) {
            return List.of();
        }
        try {
            for (Report report : samples()) {
                template.write(report, engine, OutputStream.nullOutputStream());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of();
    }

    private static List<Report> samples() {
        Party party = new Party("Name", "DE02100100100006820101", "PBNKDEFF", "");
        Party nobody = new Party("", "", "", "");
        Payment whole = new Payment(
                2, "B1", "I1", "R1", party, party, new BigDecimal("10.50"), "EUR", LocalDate.EPOCH, "Text", Map.of());
        Payment unread = new Payment(3, "", "", "", nobody, nobody, BigDecimal.ZERO, "", Payment.NO_DATE, "", Map.of());
        List<PaymentResult> results = List.of(
                new PaymentResult("P1", whole, Status.ACSC, null, "C1"),
                new PaymentResult("P2", whole, Status.ACSP, null, "C2"),
                new PaymentResult("P3", whole, Status.PDNG, new Problem(ErrorCode.SYS_005, ""), ""),
                new PaymentResult("P4", unread, Status.RJCT, new Problem(ErrorCode.VAL_001, ""), ""));
        return List.of(
                sample(Report.Kind.RECEIVED, Status.RCVD, Map.of(Status.RCVD, 4L), List.of()),
                sample(Report.Kind.FINAL, Status.RJCT, Map.of(), List.of()),
                sample(
                        Report.Kind.FINAL,
                        Status.PDNG,
                        Map.of(Status.ACSC, 1L, Status.ACSP, 1L, Status.PDNG, 1L, Status.RJCT, 1L),
                        results));
    }

    private static Report sample(
            Report.Kind kind, Status status, Map<Status, Long> counts, List<PaymentResult> results) {
        Problem reason = counts.isEmpty() ? new Problem(ErrorCode.FILE_001, "") : null;
        return new Report("F1", kind, "trial", Instant.EPOCH, "trial.csv", "CSV", "", status, reason, counts, results);
    }
}
