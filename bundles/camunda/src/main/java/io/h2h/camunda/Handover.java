package io.h2h.camunda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Joiner;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import io.h2h.api.Accounts;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ReviewQueue.Filter;
import io.h2h.host.operator.ReviewQueue.Item;
import io.h2h.host.operator.ReviewQueue.Kind;
import io.h2h.store.Transaction;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps one process running for each case that waits, and none for a case that is settled. It compares the two sides and
 * remembers no reply, so losing one does no harm.
 */
final class Handover {
    static final String PROCESS = "h2h-exception-review";

    private static final String BPMN = "exception-review.bpmn";
    private static final int PAGE = 100;
    private static final int MAX_TEXT_CHARS = 1000;

    private final ReviewQueue queue;
    private final Cases cases;
    private final Engine engine;
    private final Map<Kind, String> readUpTo = new EnumMap<>(Kind.class);

    Handover(ReviewQueue queue, Cases cases, Engine engine) {
        this.queue = queue;
        this.cases = cases;
        this.engine = engine;
    }

    /** One page of each kind, starting over after the last, or when there is no more room. */
    void collect(Set<Kind> kinds) {
        for (Kind kind : kinds) {
            ReviewQueue.Page page = queue.page(new Filter(kind, null, null), readUpTo.remove(kind), PAGE);
            String next = page.next();
            if (cases.add(page.items()) == page.items().size() && next != null) {
                readUpTo.put(kind, next);
            }
        }
    }

    void visitWhatIsDue() throws IOException {
        for (int i = 0; i < PAGE && !Thread.currentThread().isInterrupted(); i++) {
            Optional<String> due = cases.claimDue();
            if (due.isEmpty()) {
                return;
            }
            visit(due.get());
            cases.putOff(due.get());
        }
    }

    private void visit(String caseId) throws IOException {
        Optional<Item> waiting = queue.find(caseId);
        List<String> running = engine.get(
                        Engine.path("/process-instance?processDefinitionKey=" + PROCESS + "&businessKey=", caseId))
                .findValuesAsText("id");
        if (waiting.isPresent()) {
            // It may have been decided, and its process have ended, between the two questions.
            if (running.isEmpty() && queue.find(caseId).isPresent()) {
                start(waiting.get());
            }
            return;
        }
        boolean deciding = false;
        for (String instance : running) {
            if (engine.get(Engine.path("/external-task?topicName=" + Decisions.TOPIC + "&processInstanceId=", instance))
                    .isEmpty()) {
                engine.delete(
                        Engine.path("/process-instance/", instance) + "?skipIoMappings=true&failIfNotExists=false");
            } else {
                deciding = true;
            }
        }
        if (!deciding) {
            cases.remove(caseId);
        }
    }

    private void start(Item item) throws IOException {
        JsonNode deployed = engine.get("/process-definition/count?key=" + PROCESS);
        // The bank may have deployed a version of its own.
        if (deployed.path("count").asInt() == 0) {
            engine.deploy(BPMN, Resources.toString(Resources.getResource(Handover.class, BPMN), UTF_8));
        }
        BigDecimal amount = item.amount();
        Map<String, String> facts = Map.of(
                "kind", item.kind().name(),
                "decisions", Joiner.on(", ").join(item.kind().decisions()),
                "itemId", item.id(),
                "fileName", item.fileName(),
                "partner", item.partnerId(),
                "reference", item.reference(),
                "beneficiary", item.beneficiary(),
                "amount", amount == null ? "" : amount.toPlainString(),
                "currency", item.currency(),
                "why", Accounts.maskAll(item.reason()));
        engine.post(
                "/process-definition/key/" + PROCESS + "/start",
                Map.of("businessKey", item.caseId(), "variables", Maps.transformValues(facts, Handover::variable)));
    }

    static Map<String, String> variable(String text) {
        return Map.of("type", "String", "value", Ascii.truncate(Transaction.storable(text), MAX_TEXT_CHARS, "..."));
    }
}
