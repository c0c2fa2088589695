package io.h2h.camunda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.store.TestDatabase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.context.ConfigurableApplicationContext;

class EngineTest {
    private static ConfigurableApplicationContext operaton;

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private final OneCaseQueue queue = new OneCaseQueue();
    private final CamundaSettings settings = CamundaSettings.of(Map.of("url", Operaton.urlOf(operaton)));
    private final Engine engine = new Engine(settings);
    private Cases cases;
    private String instance = "";

    @BeforeAll
    static void start() {
        operaton = Operaton.start();
    }

    @AfterAll
    static void stop() {
        operaton.close();
    }

    @BeforeEach
    void handOver() throws IOException {
        cases = new Cases(store.database(), settings);
        new Handover(queue, cases, engine).collect(settings.kinds());
        round("first");
        instance = running().get(0);
    }

    @Test
    void twoPeopleDecideAndTheGatewayAppliesIt() throws IOException {
        round("second");
        assertThat(running()).containsExactly(instance);
        assertThat(variable("beneficiary")).isEqualTo("Zoë ${1 + 1}");
        assertThat(variable("why")).doesNotContain("DE89370400440532013000");

        propose("ann");
        approve("bob", true);
        round("second");

        assertThat(queue.applied)
                .singleElement()
                .satisfies(ruling -> assertThat(ruling)
                        .extracting("decision", "reason", "proposedBy", "approvedBy")
                        .containsExactly(Decision.RELEASE, "By phone", "ann", "bob"));
        assertThat(variable("outcome")).isEqualTo("Applied as proposal 7.");
        assertThat(running()).isEmpty();
        assertThat(cases.has(queue.caseId)).isFalse();
    }

    @Test
    void aDeclinedOrRefusedProposalGoesBack() throws IOException {
        propose("ann");
        approve("bob", false);
        propose("ann");
        approve("ANN", true);
        round("first");
        assertThat(queue.applied).isEmpty();
        assertThat(variable("refusal")).isEqualTo("Refused by the queue.");

        propose("cem");
        approve("ann", true);
        round("first");

        assertThat(queue.applied).extracting("proposedBy").containsExactly("cem");
    }

    @Test
    void theApproverCannotChangeTheDecision() throws IOException {
        propose("ann");
        complete("bob", Map.of("approved", true, "decision", "REJECT", "proposedDecision", "REJECT"));
        round("first");

        assertThat(queue.applied).isEmpty();
        assertThat(variable("refusal")).contains("not what was proposed");
    }

    @Test
    void aNodeThatDiesAfterApplyingLeavesTheRestToAnother() throws IOException {
        propose("ann");
        approve("bob", true);
        queue.afterApplying = () -> {
            throw new IllegalStateException("Gone");
        };
        assertThatThrownBy(() -> round("first")).hasMessage("Gone");
        round("second");
        assertThat(running()).as("while the task is locked").containsExactly(instance);

        String task = engine.get("/external-task?processInstanceId=" + instance)
                .at("/0/id")
                .asText();
        engine.post("/external-task/" + task + "/unlock", Map.of());
        round("second");

        assertThat(queue.applied).hasSize(1);
        assertThat(variable("outcome")).isEqualTo("Applied as proposal 7.");
    }

    @Test
    void aCaseSettledAtTheConsoleIsWithdrawn() throws IOException {
        queue.waiting = false;
        round("first");

        assertThat(running()).isEmpty();
        assertThat(cases.has(queue.caseId)).isFalse();
    }

    @Test
    void aDecisionThatComesTooLateIsNotApplied() throws IOException {
        propose("ann");
        approve("bob", true);
        queue.waiting = false;
        round("first");

        assertThat(queue.applied).isEmpty();
        assertThat(variable("outcome")).startsWith("Not applied");
    }

    @Test
    void anEngineElsewhereNeedsTlsAndAPasswordMustBeAReference() {
        assertThatThrownBy(() -> CamundaSettings.of(Map.of("url", "http://engine.example/engine-rest")))
                .hasMessageContaining("https://");
        assertThatThrownBy(
                        () -> CamundaSettings.of(Map.of("url", settings.url(), "user", "h2h", "password", "hunter2")))
                .hasMessageContaining("password")
                .hasMessageNotContaining("hunter2");
    }

    /** By a node that has just started, with this test's case due. */
    private void round(String node) throws IOException {
        store.update(
                "UPDATE camunda_case SET due_at = CASE case_id WHEN ? THEN now() ELSE 'infinity' END", queue.caseId);
        new Decisions(queue, cases, engine, node).applyWhatIsDecided();
        new Handover(queue, cases, engine).visitWhatIsDue();
    }

    private List<String> running() throws IOException {
        return engine.get(Engine.path("/process-instance?businessKey=", queue.caseId))
                .findValuesAsText("id");
    }

    private String variable(String name) throws IOException {
        return engine.get("/history/variable-instance?variableName=" + name + "&processInstanceId=" + instance)
                .at("/0/value")
                .asText();
    }

    private void propose(String user) throws IOException {
        complete(user, Map.of("decision", "RELEASE", "reason", "By phone"));
    }

    private void approve(String user, boolean approved) throws IOException {
        complete(user, Map.of("approved", approved));
    }

    private void complete(String user, Map<String, Object> answers) throws IOException {
        JsonNode task = engine.get("/task?processInstanceId=" + instance).path(0);
        String path = "/task/" + task.path("id").asText();
        engine.post(path + "/claim", Map.of("userId", user));
        engine.post(
                path + "/submit-form",
                Map.of("variables", Maps.transformValues(answers, value -> Map.of("value", value))));
    }
}
