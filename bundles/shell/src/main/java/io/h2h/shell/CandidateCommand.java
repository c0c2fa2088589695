package io.h2h.shell;

import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:candidate}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "candidate",
        description = "Keeps a bundle's version from live traffic on all nodes; it need not be installed yet")
public final class CandidateCommand extends BundleVersionCommand {
    @Override
    void run(PrintStream out) {
        versions.markCandidate(bundle, version, actor());
        tell(out, "is a candidate, and takes no traffic until it is promoted.");
    }
}
