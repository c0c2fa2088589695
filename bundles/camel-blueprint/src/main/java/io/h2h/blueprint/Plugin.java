package io.h2h.blueprint;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.service.blueprint.container.BlueprintContainer;
import org.osgi.service.blueprint.container.ComponentDefinitionException;
import org.w3c.dom.Element;

/** What one bundle's {@code camelContext} declares, with its beans and properties looked up. Blueprint creates this. */
public final class Plugin {
    private final Bundle bundle;
    private final PrivateNames names;
    private final List<PluginRoute> routes = new ArrayList<>();

    public Plugin(BlueprintContainer container, Element camelContext) {
        bundle = (Bundle) container.getComponentInstance("blueprintBundle");
        names = new PrivateNames(bundle.getBundleId(), id -> component(container, id));
        RouteReader reader = new RouteReader(origin(), Placeholders.of(container), names);
        Set<String> ids = new HashSet<>();
        for (Element child : Dom.children(camelContext)) {
            for (Element element : routesOf(child, container)) {
                PluginRoute route = reader.read(element);
                if (!ids.add(route.id())) {
                    throw new ComponentDefinitionException("Two routes have the id " + route.id());
                }
                // Now, so that a route which will start late is refused at once.
                route.define(bundle);
                routes.add(route);
            }
        }
        routes.sort(Comparator.comparing(PluginRoute::fetchesWork));
    }

    Bundle bundle() {
        return bundle;
    }

    String origin() {
        return bundle.getSymbolicName() + "/" + bundle.getVersion();
    }

    PrivateNames names() {
        return names;
    }

    /** In the order of starting: those that are called come before those that fetch work. */
    List<PluginRoute> routes() {
        return routes;
    }

    private static List<Element> routesOf(Element child, BlueprintContainer container) {
        if (child.getLocalName().equals("route")) {
            return List.of(child);
        }
        String id = child.getAttribute("ref");
        if (component(container, id).orElse(null) instanceof Element routeContext) {
            return Dom.children(routeContext);
        }
        throw new ComponentDefinitionException("There is no <routeContext> '" + id + "' in this bundle");
    }

    private static Optional<Object> component(BlueprintContainer container, String id) {
        return container.getComponentIds().contains(id)
                ? Optional.of(container.getComponentInstance(id))
                : Optional.empty();
    }
}
