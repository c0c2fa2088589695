package io.h2h.shell;

import io.h2h.host.operator.Versions;
import io.h2h.shell.upgrade.BundleId;
import java.io.PrintStream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.lifecycle.Reference;

/** A command about one version of one bundle. */
abstract class BundleVersionCommand extends GatewayCommand {
    @Reference
    Versions versions;

    @Argument(name = "bundle", required = true, description = "The symbolic name, as h2h:steps shows it")
    String bundle = "";

    @Argument(index = 1, name = "version", required = true, description = "The bundle's version")
    String version = "";

    void tell(PrintStream out, String outcome) {
        out.println(Terminals.safe(BundleId.of(bundle, version) + " " + outcome));
    }
}
