package io.h2h.shell;

import io.h2h.host.operator.Doctor;
import io.h2h.host.operator.Doctor.Finding;
import io.h2h.host.operator.Doctor.Level;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;

/** {@code h2h:doctor}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "doctor",
        description = "Checks whether this node is fit for production, and says what to mend")
public final class DoctorCommand extends ServiceCommand {
    @Option(name = "--all", description = "Also list what is well")
    boolean all;

    @Option(name = "--strict", description = "Fail on warnings too")
    boolean strict;

    @Override
    void run(PrintStream out) throws CommandException, IOException {
        List<Finding> findings = service(Doctor.class).examine();
        long failures = count(findings, Level.FAIL);
        long warnings = count(findings, Level.WARN);
        String summary = count(findings, Level.OK) + " OK, " + warnings + " WARN, " + failures + " FAIL.";
        if (json) {
            Json.print(out, findings);
        } else {
            findings.stream()
                    .filter(finding -> all || finding.level() != Level.OK)
                    .forEach(finding -> print(out, finding));
        }
        if (failures > 0 || (strict && warnings > 0)) {
            throw failure("This node is not fit for production: " + summary);
        }
        if (!json) {
            out.println(summary);
        }
    }

    private static long count(List<Finding> findings, Level level) {
        return findings.stream().filter(finding -> finding.level() == level).count();
    }

    private static void print(PrintStream out, Finding finding) {
        out.printf("%-5s %-10s %s%n", finding.level(), finding.area(), Terminals.safe(finding.found()));
        if (!finding.mend().isEmpty()) {
            out.printf("%16s %s%n", "Mend:", Terminals.safe(finding.mend()));
        }
    }
}
