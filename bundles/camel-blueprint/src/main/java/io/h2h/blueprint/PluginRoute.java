package io.h2h.blueprint;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.camel.model.CatchDefinition;
import org.apache.camel.model.ConvertBodyDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ThrowExceptionDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.xml.in.ModelParser;
import org.apache.camel.xml.io.XmlPullParserException;
import org.osgi.framework.Bundle;
import org.osgi.service.blueprint.container.ComponentDefinitionException;

/**
 * A route, ready for the shared context.
 *
 * @param fetchesWork whether it consumes from outside its bundle, which only one version of a plugin may do at a time
 * @param service the properties with which it is published as a step or an endpoint; empty if it is not
 */
record PluginRoute(
        String id, String from, boolean fetchesWork, boolean autoStartup, Map<String, String> service, String xml) {
    /** A new one each time, since Camel changes a definition that it runs. */
    RouteDefinition define(Bundle bundle) {
        try {
            RouteDefinition route = new ModelParser(new StringReader(xml), Subset.CAMEL)
                    .parseRoutesDefinition()
                    .orElseThrow()
                    .getRoutes()
                    .get(0);
            // A step's failure belongs to the host, whose retries are durable and never repeat a posting.
            route.setErrorHandlerFactory(new NoErrorHandlerDefinition());
            loadClasses(route, bundle);
            return route;
        } catch (IOException | XmlPullParserException | ClassNotFoundException | ClassCastException e) {
            throw new ComponentDefinitionException("The route " + id + " cannot be read: " + e, e);
        }
    }

    /** Camel would look for them in the host's bundle. */
    private static void loadClasses(RouteDefinition route, Bundle bundle) throws ClassNotFoundException {
        for (CatchDefinition handler : all(route, CatchDefinition.class)) {
            List<Class<? extends Throwable>> caught = new ArrayList<>();
            for (String name : handler.getExceptions()) {
                caught.add(bundle.loadClass(name.strip()).asSubclass(Throwable.class));
            }
            handler.setExceptions(new ArrayList<>());
            handler.setExceptionClasses(caught);
        }
        for (ThrowExceptionDefinition thrower : all(route, ThrowExceptionDefinition.class)) {
            if (thrower.getExceptionType() != null) {
                thrower.setExceptionClass(
                        bundle.loadClass(thrower.getExceptionType()).asSubclass(Exception.class));
            }
        }
        for (ConvertBodyDefinition conversion : all(route, ConvertBodyDefinition.class)) {
            // Camel knows short names such as String and byte[].
            if (conversion.getType() != null && conversion.getType().contains(".")) {
                conversion.setTypeClass(bundle.loadClass(conversion.getType()));
            }
        }
    }

    private static <T> Collection<T> all(RouteDefinition route, Class<T> type) {
        return ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), type);
    }
}
