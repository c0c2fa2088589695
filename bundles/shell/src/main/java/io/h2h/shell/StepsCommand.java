package io.h2h.shell;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import io.h2h.shell.upgrade.BundleId;
import io.h2h.shell.upgrade.Refusals;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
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

    @Reference
    Refusals refusals;

    @Override
    void run(PrintStream out) throws IOException {
        List<Line> lines = new ArrayList<>();
        refusals.all().forEach(refusal -> lines.add(Line.of(refusal)));
        operations.steps().forEach(step -> lines.add(new Line(step, "")));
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
        for (Line line : lines) {
            StepInfo step = line.step();
            table.row(
                    step.kind(),
                    step.code(),
                    step.partner(),
                    step.bundle(),
                    step.version(),
                    step.state(),
                    step.callsInFlight(),
                    step.filesWaiting(),
                    String.join(", ", step.profiles()) + line.reason());
        }
        show(out, lines.stream().map(Line::json).toList(), table);
    }

    /** The reason is empty unless the line is a refused plugin, which has no profiles. */
    private record Line(StepInfo step, String reason) {
        static Line of(Refusals.Refusal refusal) {
            BundleId id = refusal.bundle();
            return new Line(
                    new StepInfo("plugin", "", "", id.name(), id.version().toString(), "refused", 0, List.of(), 0),
                    refusal.reason());
        }

        ObjectNode json() {
            return reason.isEmpty() ? Json.tree(step) : Json.tree(step).put("reason", reason);
        }
    }
}
