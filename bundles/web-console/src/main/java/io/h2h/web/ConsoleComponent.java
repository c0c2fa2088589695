package io.h2h.web;

import com.google.common.base.Suppliers;
import io.h2h.host.http.HttpPaths;
import java.time.Clock;
import java.util.function.Supplier;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Serves {@code /console}. Nothing more is loaded until the first request. */
@Component(
        service = Request.Handler.class,
        property = {HttpPaths.PATH + "=" + Links.ROOT, HttpPaths.ACCESS + "=" + HttpPaths.OPERATORS})
public final class ConsoleComponent implements Request.Handler {

    private final Supplier<WebConsole> console;

    @Activate
    public ConsoleComponent(BundleContext bundle) {
        console = Suppliers.memoize(() -> new WebConsole(Services.of(bundle), Realm::karaf, Clock.systemUTC()));
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        return console.get().handle(request, response, callback);
    }
}
