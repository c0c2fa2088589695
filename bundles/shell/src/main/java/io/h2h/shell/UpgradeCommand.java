package io.h2h.shell;

import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:upgrade}. */
@Service
@Command(
        scope = GatewayCommand.SCOPE,
        name = "upgrade",
        description = "Installs a feature's version beside the old one, checks it, then drains and removes the old one")
public final class UpgradeCommand extends FeatureCommand {
    @Option(name = "--candidate", description = "Give it no traffic until it is promoted, and keep the old version")
    boolean candidate;

    @Argument(name = "feature", required = true, description = "The feature's name")
    String feature = "";

    @Argument(
            index = 1,
            name = "version",
            required = true,
            description = "From feature:repo-add or kar:install --no-start")
    String version = "";

    @Override
    void run(PrintStream out) {
        if (candidate) {
            upgrades.installCandidate(request(feature, out), version);
        } else {
            upgrades.upgrade(request(feature, out), version);
        }
    }
}
