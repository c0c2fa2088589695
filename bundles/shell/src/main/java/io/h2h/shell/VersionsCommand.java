package io.h2h.shell;

import io.h2h.host.operator.Versions;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:versions}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "versions",
        description = "Lists the candidates and the rolled-back versions, which all nodes share")
public final class VersionsCommand extends TableOrJsonCommand {
    @Reference
    Versions versions;

    @Override
    void run(PrintStream out) throws IOException {
        List<Versions.Choice> choices = versions.choices();
        Table table = new Table("Bundle", "Version", "State", "Promoted for")
                .whenEmpty("No version is a candidate or rolled back.");
        choices.forEach(choice ->
                table.row(choice.bundle(), choice.version(), choice.state(), String.join(", ", choice.promotedFor())));
        show(out, choices, table);
    }
}
