package io.h2h.blueprint.console;

import io.h2h.blueprint.RouteInfo;
import java.util.List;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Completion;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** {@code h2h:route-stop}. */
@Service
@Command(
        scope = "h2h",
        name = "route-stop",
        description = "Stops a plugin's route on this node, once its calls have ended")
public final class RouteStopCommand extends RouteCommand {
    @Argument(name = "ID", required = true, description = "As h2h:routes shows it")
    @Completion(RouteIdCompleter.class)
    String id = "";

    @Override
    List<RouteInfo> run() throws Exception {
        return List.of(routes.stop(id));
    }
}
