package io.h2h.blueprint;

import io.h2h.api.Extension;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.util.URISupport;
import org.osgi.service.blueprint.container.ComponentDefinitionException;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;

/** Rewrites a plugin's {@code route} into one that can share a context with everyone else's. */
final class RouteReader {
    private static final Pattern SHARED_LOOKUP = Pattern.compile("(?:\\$|\\$simple)\\{(bean|ref|properties):");
    private static final Pattern AMOUNT_COMPARISON = Pattern.compile(
            "(?i)amount(\\(\\))?}\\s+([<>]=?|[=!]=|!?range)\\s|\\s([<>]=?|[=!]=)\\s+\\$\\{[^}]*amount(\\(\\))?}");
    private static final Map<String, String> SERVICE_PROPERTIES =
            Map.of("step", Extension.STEP_CODE, "partner", Extension.PARTNER, "endpoint", Extension.ENDPOINT);

    private final String origin;
    private final Placeholders placeholders;
    private final PrivateNames names;
    private int routes;
    private int ownElements;

    RouteReader(String origin, Placeholders placeholders, PrivateNames names) {
        this.origin = origin;
        this.placeholders = placeholders;
        this.names = names;
    }

    PluginRoute read(Element original) {
        Element route = Dom.copy(original);
        routes++;
        if (!route.hasAttribute("id")) {
            route.setAttribute("id", "route" + routes);
        }
        List<Element> inputs = Dom.children(route).stream()
                .filter(child -> child.getLocalName().equals("from"))
                .toList();
        if (inputs.size() != 1) {
            throw refusal(original, "needs exactly one <from>");
        }
        // As written, since a placeholder may stand for a secret.
        String shownFrom = URISupport.sanitizeUri(inputs.get(0).getAttribute("uri"));
        Dom.selfAndDescendants(route).forEach(this::rewrite);
        String from = inputs.get(0).getAttribute("uri");

        Map<String, String> service = takeServiceProperties(route);
        if (!service.isEmpty() && !from.startsWith("direct:")) {
            throw refusal(original, "must begin at a direct: endpoint to be a step or an endpoint");
        }
        if (service.size() == 1 && service.containsKey(Extension.PARTNER)) {
            throw refusal(original, "has h2h:partner, but neither h2h:step nor h2h:endpoint");
        }
        String autoStartup = route.getAttribute("autoStartup");
        if (!List.of("", "true", "false").contains(autoStartup)) {
            throw refusal(original, "has autoStartup '" + autoStartup + "', which is neither true nor false");
        }
        route.removeAttribute("autoStartup");
        return new PluginRoute(
                route.getAttribute("id"),
                shownFrom,
                !PrivateNames.isInMemory(from),
                !autoStartup.equals("false"),
                service,
                Dom.write(route));
    }

    private void rewrite(Element element) {
        if (Dom.children(element).isEmpty()) {
            element.setTextContent(fill(element.getTextContent()));
        }
        for (Attr attribute : Dom.attributes(element)) {
            String value = fill(attribute.getValue());
            attribute.setValue(
                    switch (attribute.getName()) {
                        case "id" -> origin + "/" + value;
                        case "uri" -> names.uri(value);
                        default -> Subset.BEAN_ATTRIBUTES.contains(attribute.getName()) ? names.bean(value) : value;
                    });
        }
        if (Subset.H2H.equals(element.getNamespaceURI())) {
            element.getParentNode().replaceChild(asBeanReference(element), element);
        } else if (element.getLocalName().equals("simple")
                && AMOUNT_COMPARISON.matcher(element.getTextContent()).find()) {
            throw new ComponentDefinitionException(
                    "<simple> cuts off the decimals of an amount that it compares; use <h2h:amount>");
        }
    }

    private Element asBeanReference(Element ours) {
        ownElements++;
        String id = "h2h.element" + ownElements;
        String name = ours.getLocalName();
        if (name.equals("amount")) {
            Element predicate = ours.getOwnerDocument().createElementNS(Subset.CAMEL, "ref");
            predicate.setTextContent(names.add(
                    id,
                    AmountRange.of(
                            ours.getAttribute("above"), ours.getAttribute("below"), ours.getAttribute("currency"))));
            return predicate;
        }
        Element process = ours.getOwnerDocument().createElementNS(Subset.CAMEL, "process");
        process.setAttribute(
                "ref", names.add(id, Verdict.of(name, ours.getAttribute("code"), ours.getAttribute("detail"))));
        return process;
    }

    private String fill(String text) {
        String filled = placeholders.fill(text);
        Matcher lookup = SHARED_LOOKUP.matcher(filled);
        if (lookup.find()) {
            throw Subset.unsupported("The function ${" + lookup.group(1) + ":...}");
        }
        return filled;
    }

    private static Map<String, String> takeServiceProperties(Element route) {
        Map<String, String> properties = new HashMap<>();
        SERVICE_PROPERTIES.forEach((attribute, property) -> {
            if (route.hasAttributeNS(Subset.H2H, attribute)) {
                String value = route.getAttributeNS(Subset.H2H, attribute);
                if (value.isBlank()) {
                    throw new ComponentDefinitionException("The attribute h2h:" + attribute + " is empty");
                }
                properties.put(property, value);
                route.removeAttributeNS(Subset.H2H, attribute);
            }
        });
        return properties;
    }

    private ComponentDefinitionException refusal(Element route, String predicate) {
        String name = route.hasAttribute("id") ? route.getAttribute("id") : "number " + routes;
        return new ComponentDefinitionException("The route " + name + " " + predicate);
    }
}
