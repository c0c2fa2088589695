package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SecondOperator;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** Users who are not admins, over SSH. */
public class RolesTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final Console admin = gateway.console();

    @Test
    public void eachRoleRunsItsOwnCommandsOnly() throws IOException {
        String viewer = user("viewer").run("help").out();
        String operator = user("operator").run("help").out();
        String approver = user("approver").run("help").out();

        assertThat(viewer).contains("h2h:queue ", "h2h:config-diff ").doesNotContain("h2h:propose ", "h2h:approve ");
        assertThat(operator)
                .contains("h2h:propose ", "h2h:config-draft ")
                .doesNotContain("h2h:approve ", "h2h:config-apply ");
        assertThat(approver)
                .contains("h2h:approve ", "h2h:config-publish ")
                .doesNotContain("h2h:propose ", "h2h:config-draft ");
        assertThat(user("viewer").run("h2h:queue").status()).isZero();
        assertThat(user("viewer").run("h2h:pause").status()).isOne();
        assertThat(admin.output("h2h:posting")).doesNotContain("only-viewer");
    }

    @Test
    public void aDraftIsPublishedByAnApproverAndRolledBack() throws IOException {
        SecondOperator operator = user("operator");
        SecondOperator approver = user("approver");
        String before = operator.run("h2h:config-export", "RIVAL").out();
        Path yaml = Files.writeString(gateway.newFile("draft.yaml"), before.replace("Rival Ltd", "Rival plc"));
        String reason = "New name $(x) * {a,b} ${y} = 007";
        Program.Result drafted = operator.typing(Console.line(List.of("h2h:config-draft", "--reason", reason)))
                .reading(yaml)
                .run();
        assertThat(drafted.status()).as(drafted.text()).isZero();
        JsonNode draft = admin.json("h2h:config-drafts").path(0);
        String id = draft.path("id").asText();

        assertThat(draft.path("reason").asText()).isEqualTo(reason);
        assertThat(approver.run("h2h:config-diff", id).out()).contains("+    name: Rival plc");
        assertThat(operator.run("h2h:config-publish", id).status()).isOne();
        assertThat(approver.run("h2h:config-publish", id).text()).contains("Published");
        assertThat(admin.output("h2h:partners")).contains("Rival plc");

        String change = admin.json("h2h:config-history").at("/0/id").asText();
        String undoing = admin.json("h2h:config-rollback", change).path("id").asText();
        assertThat(admin.run("h2h:config-publish", undoing).text()).contains("your own");
        approver.run("h2h:config-publish", undoing);
        assertThat(admin.output("h2h:config-export", "RIVAL")).isEqualTo(before);
    }

    @Test
    public void karafsOwnCommandsAndScriptingAreForAdmins() throws IOException {
        SecondOperator operator = user("operator,viewer,manager");
        Path marker = gateway.newFile("marker");
        List<String> lines = List.of(
                "bundle:list",
                "config:list",
                "jaas:realm-list",
                "su sandbox",
                "shell:exec touch " + marker,
                "shell:new java.io.FileOutputStream " + marker,
                "h2h:steps > " + marker,
                "h2h:steps | tac -f " + marker,
                "$.context bundles",
                "'text' getClass");

        for (String line : lines) {
            Program.Result result = operator.typing(line).run();
            assertThat(result.status()).as(line).isOne();
            assertThat(result.text()).as(line).containsAnyOf("are for admins", "your roles allow");
        }
        Path typed = Files.writeString(
                gateway.newFile("typed"), "h2h:steps > " + marker + "\rbundle:list\rpartners\rlogout\r");
        assertThat(operator.client("ssh")
                        .with("-tt", "127.0.0.1")
                        .reading(typed)
                        .run()
                        .text())
                .contains("are for admins", "your roles allow", "Rival Ltd");
        assertThat(operator.client("sftp").with("127.0.0.1").run().status()).isNotZero();
        assertThat(operator.client("scp")
                        .with("-O", typed.toString(), "127.0.0.1:" + marker)
                        .run()
                        .status())
                .isNotZero();
        assertThat(marker).doesNotExist();
    }

    private SecondOperator user(String roles) throws IOException {
        return new SecondOperator(gateway, "only-" + roles.replace(',', '-'), roles);
    }
}
