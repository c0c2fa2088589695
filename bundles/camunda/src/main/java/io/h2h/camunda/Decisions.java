package io.h2h.camunda;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Enums;
import io.h2h.api.Problem;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ReviewQueue.Ruling;
import io.h2h.host.operator.Reviews.Decision;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Works the engine's external tasks. The queue carries out each task's ruling once, so a task that comes again, after a
 * crash or a lost reply, is only completed.
 */
record Decisions(ReviewQueue queue, Cases cases, Engine engine, String worker) {
    static final String TOPIC = "h2h-apply-decision";

    private static final int MAX_PER_ROUND = 100;
    private static final long LOCK_MILLIS = 60_000;
    private static final DateTimeFormatter ENGINE_TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSZ", Locale.ROOT);

    void applyWhatIsDecided() throws IOException {
        for (int i = 0; i < MAX_PER_ROUND && !Thread.currentThread().isInterrupted(); i++) {
            JsonNode tasks = engine.post(
                    "/external-task/fetchAndLock",
                    Map.of(
                            "workerId",
                            worker,
                            "maxTasks",
                            1,
                            "topics",
                            List.of(Map.of(
                                    "topicName",
                                    TOPIC,
                                    "lockDuration",
                                    LOCK_MILLIS,
                                    "processDefinitionKey",
                                    Handover.PROCESS,
                                    "variables",
                                    List.of("proposedDecision", "proposedCoreReference")))));
            if (tasks.isEmpty()) {
                return;
            }
            work(tasks.path(0));
        }
    }

    private void work(JsonNode task) throws IOException {
        String path = Engine.path("/external-task/", task.path("id").asText());
        String caseId = task.path("businessKey").asText();
        if (!cases.has(caseId)) {
            engine.post(
                    path + "/failure",
                    Map.of(
                            "workerId",
                            worker,
                            "retries",
                            0,
                            "errorMessage",
                            "This gateway has handed over no such case."));
            return;
        }
        String outcome;
        try {
            outcome = "Applied as proposal " + queue.apply(rulingOf(task)).id() + ".";
        } catch (IllegalArgumentException refusal) {
            if (queue.find(caseId).isPresent()) {
                engine.post(
                        path + "/bpmnError",
                        Map.of(
                                "workerId",
                                worker,
                                "errorCode",
                                "refused",
                                "errorMessage",
                                String.valueOf(refusal.getMessage())));
                return;
            }
            outcome = "Not applied: the case was settled at the gateway meanwhile.";
        }
        engine.post(
                path + "/complete",
                Map.of("workerId", worker, "variables", Map.of("outcome", Handover.variable(outcome))));
    }

    /** Names and answers come from the history of the two tasks, not from variables that a later task could set. */
    private Ruling rulingOf(JsonNode task) throws IOException {
        String instance = task.path("processInstanceId").asText();
        JsonNode proposal = lastDone("propose", instance);
        JsonNode approval = lastDone("approve", instance);
        Map<String, String> proposed = answersOf(proposal);
        if (endOf(approval).isBefore(endOf(proposal))
                || !"true".equals(answersOf(approval).get("approved"))) {
            throw new IllegalArgumentException("The latest proposal was not approved.");
        }
        String decision = proposed.getOrDefault("decision", "");
        String coreReference = proposed.getOrDefault("coreReference", "");
        if (!decision.equals(task.at("/variables/proposedDecision/value").asText(""))
                || !coreReference.equals(
                        task.at("/variables/proposedCoreReference/value").asText(""))) {
            throw new IllegalArgumentException("What the approver saw is not what was proposed.");
        }
        return new Ruling(
                "camunda:" + task.path("id").asText() + "/"
                        + task.path("businessKey").asText(),
                task.path("businessKey").asText(),
                Enums.getIfPresent(Decision.class, decision)
                        .toJavaUtil()
                        .orElseThrow(() -> new IllegalArgumentException(Problem.quote(decision) + " is no decision.")),
                coreReference.strip(),
                proposed.getOrDefault("reason", ""),
                proposal.path("assignee").asText(""),
                endOf(proposal),
                approval.path("assignee").asText(""));
    }

    private JsonNode lastDone(String key, String instance) throws IOException {
        JsonNode done = engine.get(Engine.path(
                "/history/task?finished=true&taskDeleteReason=completed&sortBy=endTime&sortOrder=desc&maxResults=1&taskDefinitionKey="
                        + key + "&processInstanceId=",
                instance));
        if (done.isEmpty()) {
            throw new IllegalArgumentException("The engine's history has no completed task '" + key + "'.");
        }
        return done.path(0);
    }

    private Map<String, String> answersOf(JsonNode userTask) throws IOException {
        Map<String, String> answers = new HashMap<>();
        engine.get(Engine.path(
                        "/history/variable-instance?deserializeValues=false&activityInstanceIdIn=",
                        userTask.path("activityInstanceId").asText()))
                .forEach(variable -> answers.put(
                        variable.path("name").asText(), variable.path("value").asText("")));
        return answers;
    }

    private static Instant endOf(JsonNode userTask) {
        return ENGINE_TIME.parse(userTask.path("endTime").asText(), Instant::from);
    }
}
