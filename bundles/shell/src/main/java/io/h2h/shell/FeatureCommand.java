package io.h2h.shell;

import io.h2h.shell.upgrade.Request;
import io.h2h.shell.upgrade.Upgrades;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Reference;

/** What {@code h2h:upgrade} and {@code h2h:rollback} share. */
abstract class FeatureCommand extends GatewayCommand {
    @Reference
    Upgrades upgrades;

    @Option(name = "--dry-run", description = "Show what would be installed, removed and restarted, but change nothing")
    boolean dryRun;

    @Option(
            name = "--allow-missing",
            description = "Accept a version that lacks a step or extension of the running one")
    boolean allowMissing;

    Request request(String feature, PrintStream out) {
        return new Request(feature, dryRun, allowMissing, actor(), line -> {
            out.println(Terminals.safe(line));
            out.flush();
        });
    }
}
