package io.h2h.itests.plugin;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A vendor's bundle: its route asks the core for one balance, and writes the answer where the manifest says. */
public final class BalanceRoute implements BundleActivator {
    public static final String ROUTE_ID = "vendor-balance";
    public static final String ACCOUNT = "7360000001";
    public static final String ANSWER_HEADER = "Answer-File";

    @Override
    public void start(BundleContext context) {
        Path answer = Path.of(context.getBundle().getHeaders().get(ANSWER_HEADER));
        RouteBuilder routes = new RouteBuilder() {
            @Override
            public void configure() {
                from("timer:balance?delay=0&repeatCount=1")
                        .routeId(ROUTE_ID)
                        .setBody(constant(ACCOUNT))
                        .to("finacle:accountInquiry")
                        .process(exchange -> Files.writeString(
                                answer, exchange.getMessage().getBody().toString()));
            }
        };
        context.registerService(RoutesBuilder.class, routes, null);
    }

    @Override
    public void stop(BundleContext context) {}
}
