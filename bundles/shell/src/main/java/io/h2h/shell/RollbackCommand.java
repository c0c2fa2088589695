package io.h2h.shell;

import io.h2h.host.operator.Versions;
import io.h2h.shell.upgrade.BundleId;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.support.CommandException;
import org.jspecify.annotations.Nullable;

/** {@code h2h:rollback}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "rollback",
        description = "Goes back to a feature's version before its last upgrade on this node")
public final class RollbackCommand extends FeatureCommand {
    @Reference
    Versions versions;

    @Option(name = "--bundle", description = "Only mark one version of a bundle as rolled back, for all nodes")
    boolean bundle;

    @Argument(name = "name", required = true, description = "The feature, or with --bundle the symbolic name")
    String name = "";

    @Argument(index = 1, name = "version", description = "With --bundle, the version to take out of service")
    @Nullable
    String version;

    @Override
    void run(PrintStream out) throws CommandException {
        if (!bundle && version == null) {
            upgrades.rollBack(request(name, out));
        } else if (bundle && version != null && !dryRun) {
            versions.markRolledBack(name, version, actor());
            out.println(
                    Terminals.safe(BundleId.of(name, version) + " is rolled back, and takes no traffic on any node."));
        } else {
            throw failure("Give either [--dry-run] FEATURE, or --bundle BUNDLE VERSION.");
        }
    }
}
