package io.h2h.shell;

import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:steps}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "steps",
        description = "Lists this node's steps and extensions, and those that profiles miss")
public final class StepsCommand extends TableOrJsonCommand {
    @Reference
    Operations operations;

    @Override
    void run(PrintStream out) throws IOException {
        List<StepInfo> steps = operations.steps();
        if (json) {
            Json.print(out, steps);
            return;
        }
        Table table = new Table(
                        "Kind",
                        "Code",
                        "Partner",
                        "Bundle",
                        "Version",
                        "State",
                        "In flight",
                        "Files waiting",
                        "Profiles")
                .whenEmpty("No steps are installed.");
        for (StepInfo step : steps) {
            table.row(
                    step.kind(),
                    step.code(),
                    step.partner(),
                    step.bundle(),
                    step.version(),
                    step.state(),
                    step.callsInFlight(),
                    step.filesWaiting(),
                    String.join(", ", step.profiles()));
        }
        table.print(out);
    }
}
