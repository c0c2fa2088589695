package io.h2h.blueprint.console;

import io.h2h.blueprint.RouteInfo;
import java.util.List;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:routes}. */
@Service
@Command(
        scope = "h2h",
        name = "routes",
        description = "Lists this node's Camel routes, and what those that wait are missing")
public final class RoutesCommand extends RouteCommand {
    @Override
    List<RouteInfo> run() {
        return routes.list();
    }
}
