package io.h2h.shell;

import io.h2h.host.operator.FlowStatistics;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:flows}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "flows",
        description = "Shows the counts and timings of each flow's steps")
public final class FlowsCommand extends ServiceCommand {
    @Argument(name = "flow", description = "Only this flow")
    @Nullable
    String flow;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<FlowStatistics.Step> steps = service(FlowStatistics.class).list().stream()
                .filter(step -> flow == null || step.flow().equals(flow))
                .toList();
        Table table = new Table("Flow", "Step", "Pattern", "Messages", "Failures", "Mean ms", "Max ms")
                .whenEmpty("No such flow has run on this node since its bundle started.");
        for (FlowStatistics.Step step : steps) {
            table.row(
                    step.flow(),
                    step.step(),
                    step.pattern(),
                    step.messages(),
                    step.failures(),
                    millis(step.totalNanos() / Math.max(1, step.messages())),
                    millis(step.maxNanos()));
        }
        show(out, steps, table);
    }

    private static String millis(long nanos) {
        return BigDecimal.valueOf(nanos, 6).setScale(3, RoundingMode.HALF_UP).toPlainString();
    }
}
