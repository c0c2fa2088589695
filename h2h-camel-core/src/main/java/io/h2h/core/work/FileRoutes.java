package io.h2h.core.work;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ExchangeProperties;
import io.h2h.api.Headers;
import io.h2h.core.intake.Intake;
import io.h2h.core.posting.PostingPhase;
import io.h2h.core.reporting.Reporting;
import io.h2h.core.screening.Screening;
import io.h2h.core.single.SingleSubmissions;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.host.operator.FileState;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.slf4j.MDC;

/** The two routes that all work goes down. The body is the {@link Claim}. */
final class FileRoutes extends RouteBuilder {
    static final String EXECUTE = "direct:execute-profile";
    static final String FINALIZE = "direct:finalize";
    static final List<String> IDS = List.of("h2h-execute-profile", "h2h-finalize");

    private final Host host;
    private final Intake intake;
    private final Screening screening;
    private final PostingPhase posting;
    private final Reporting reporting;
    private final Consumer<WorkKind> onNewWork;
    private final Predicate<Claim> isHurried;

    FileRoutes(Host host, PostingPhase posting, Consumer<WorkKind> onNewWork, Predicate<Claim> isHurried) {
        this.isHurried = isHurried;
        this.host = host;
        this.intake = new Intake(host);
        this.screening = new Screening(host);
        this.posting = posting;
        this.reporting = new Reporting(host);
        this.onNewWork = onNewWork;
    }

    @Override
    public void configure() {
        // Retries are durable and belong to ErrorPolicy; Camel's own must never repeat a posting.
        errorHandler(noErrorHandler());
        from(EXECUTE)
                .routeId(IDS.get(0))
                .choice()
                .when(exchange -> claimOf(exchange).kind() == WorkKind.POSTING)
                .process(this::post)
                .otherwise()
                .process(this::takeIn);
        from(FINALIZE).routeId(IDS.get(1)).process(exchange -> reporting.run(claimOf(exchange), load(exchange)));
    }

    private void takeIn(Exchange exchange) {
        Claim claim = claimOf(exchange);
        StoredFile file = load(exchange);
        FileState state = file.state();
        if (state == FileState.RECEIVED) {
            state = intake.run(claim, file);
        } else if (state != FileState.SCREENING) {
            host.database().run(tx -> WorkQueue.finish(tx, claim));
        }
        if (state == FileState.SCREENING) {
            onNewWork.accept(WorkKind.REPORTS);
            screening.run(claim, load(exchange));
        } else if (state == FileState.REJECTED || state == FileState.DUPLICATE) {
            exchange.setProperty(ExchangeProperties.DUPLICATE, state == FileState.DUPLICATE);
            exchange.setProperty(ExchangeProperties.STATUS, state == FileState.DUPLICATE ? "DUPLICATE" : "FAILED");
        }
        // Whoever hurries single payments posts them next, and they are owed no report.
        if (!isHurried.test(claim)) {
            onNewWork.accept(WorkKind.POSTING);
            onNewWork.accept(WorkKind.REPORTS);
        }
    }

    private void post(Exchange exchange) {
        StoredFile file = load(exchange);
        posting.run(claimOf(exchange), file).ifPresent(tally -> {
            exchange.setProperty(
                    ExchangeProperties.STATUS,
                    switch (tally.status()) {
                        case ACSC, ACSP -> "SUCCESS";
                        case RJCT -> "FAILED";
                        case PART, PDNG, RCVD -> "PARTIAL";
                    });
            if (!SingleSubmissions.isAnsweredDirectly(file, host.clock())) {
                onNewWork.accept(WorkKind.REPORTS);
            }
        });
    }

    private StoredFile load(Exchange exchange) {
        StoredFile file = host.database()
                .apart(tx -> FileTable.find(tx, claimOf(exchange).fileId()))
                .orElseThrow();
        StepExecutor.describe(exchange, file);
        MDC.put(Headers.CORRELATION_ID, file.arrival().correlationId());
        return file;
    }

    private static Claim claimOf(Exchange exchange) {
        return requireNonNull(exchange.getIn().getBody(Claim.class));
    }
}
