package io.h2h.blueprint.console;

import io.h2h.blueprint.RouteInfo;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:route-start}. */
@Service
@Command(scope = "h2h", name = "route-start", description = "Starts a stopped or failed route on this node")
public final class RouteStartCommand extends RouteCommand {
    @Argument(name = "ID", required = true, description = "As h2h:routes shows it")
    @Completion(RouteIdCompleter.class)
    String id = "";

    @Override
    List<RouteInfo> run() throws Exception {
        RouteInfo route = routes.start(id);
        if (!route.state().equals("started")) {
            throw new IllegalArgumentException(
                    "The route " + id + " has not started (" + route.state() + "). " + route.detail());
        }
        return List.of(route);
    }
}
