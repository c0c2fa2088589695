package io.h2h.flows;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.step.StepContext;
import io.h2h.flows.content.Fragments;
import io.h2h.flows.content.StreamBody;
import io.h2h.flows.content.Values;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Effect;
import io.h2h.flows.run.Failures;
import io.h2h.flows.run.Handover;
import io.h2h.flows.run.Journey;
import io.h2h.flows.run.Piece;
import io.h2h.flows.state.Subject;
import io.h2h.host.config.Definition;
import io.h2h.host.step.FileParts;
import io.h2h.store.file.FileIds;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** Sends a file through a flow as one message, while the host reads what the flow hands on. */
final class FileRun implements FileParts {
    private final Workshop workshop;
    private final Definition definition;
    private final Exchange host;
    private final StepContext context;
    private final InputStream content;

    FileRun(Workshop workshop, Definition definition, Exchange host) {
        if (!(host.getIn().getBody() instanceof InputStream stream)) {
            throw new IllegalStateException("This flow works on a file: put it before the step that reads payments");
        }
        this.workshop = workshop;
        this.definition = definition;
        this.host = host;
        this.context = StepContext.of(host);
        this.content = stream;
    }

    /** Becomes the host's body, unless the step's condition lets the file go past. */
    void takeOver(Flow flow, Optional<Problem> refusal) {
        if (flow.condition(context.settings()).matches(message(flow, null))) {
            if (refusal.isPresent()) {
                throw new GatewayException(refusal.get());
            }
            host.getIn().setBody(this);
        }
    }

    @Override
    public void readEach(Reader reader) {
        workshop.with(definition, flow -> {
            try (Handover handover = new Handover(reader, workshop.threads())) {
                run(flow, handover);
                handover.finish();
                handover.skipped().ifPresent(context::note);
                return true;
            } catch (GatewayException e) {
                throw aboutFile(e);
            }
        });
    }

    private void run(Flow flow, Handover handover) {
        String name = context.fileName();
        Exchange message =
                message(flow, new StreamBody(content, flow.plan().limits().bodyBytes()));
        Piece whole = new Piece(handover, () -> Problem.quote(name));
        whole.attachTo(message);
        Call call = workshop.newCall(flow.plan(), context.partnerId());
        Journey journey =
                new Journey(call, new Subject(FileIds.parse(context.fileId()).orElseThrow(), 0, 0), false, message);
        call.run(() -> journey.start(flow.entrance()));

        journey.failure().ifPresent(failure -> {
            throw Failures.ofFile(failure);
        });
        for (Effect effect : journey.effects()) {
            if (effect instanceof Effect.Verdict verdict) {
                throw new GatewayException(verdict.reason());
            }
            ((Effect.Publish) effect).to(context);
        }
        if (!whole.isTaken()) {
            Message result = message.getMessage();
            handover.file(
                    Objects.toString(result.getHeader(Exchange.FILE_NAME), name), Values.stream(result.getBody()));
        }
    }

    private Exchange message(Flow flow, @Nullable Object body) {
        Exchange message = FlowStep.messageFor(flow, host, body);
        message.getIn().setHeader(Exchange.FILE_NAME, context.fileName());
        message.getIn().setHeader(Exchange.CONTENT_TYPE, Fragments.contentTypeOf(context.fileName()));
        return message;
    }

    /** A file is not held for review as a payment is: it is rejected, and the partner is told what to mend. */
    private static GatewayException aboutFile(GatewayException failure) {
        Problem problem = failure.problem();
        return switch (problem.code()) {
            case SYS_008 -> new GatewayException(ErrorCode.FILE_005, problem.detail(), failure);
            case SYS_009 -> new GatewayException(ErrorCode.FILE_001, problem.detail(), failure);
            case VAL_013 -> new GatewayException(ErrorCode.FILE_002, problem.detail(), failure);
            default -> failure;
        };
    }
}
