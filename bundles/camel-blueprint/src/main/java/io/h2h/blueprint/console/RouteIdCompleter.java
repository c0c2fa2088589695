package io.h2h.blueprint.console;

import io.h2h.blueprint.RouteInfo;
import io.h2h.blueprint.Routes;
import java.util.List;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.apache.karaf.shell.api.console.CommandLine;
import org.apache.karaf.shell.api.console.Completer;
import org.apache.karaf.shell.api.console.Session;
import org.apache.karaf.shell.support.completers.StringsCompleter;

/** The ids of the routes that an operator may stop and start. */
@Service
public final class RouteIdCompleter implements Completer {
    @Reference
    Routes routes;

    @Override
    public int complete(Session session, CommandLine line, List<String> candidates) {
        List<String> ids = routes.list().stream()
                .filter(route -> !route.owner().equals(Routes.HOST))
                .map(RouteInfo::id)
                .toList();
        return new StringsCompleter(ids).complete(session, line, candidates);
    }
}
