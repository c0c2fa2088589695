package io.h2h.blueprint;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.blueprint.container.ComponentDefinitionException;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** The elements and attributes that are supported. Inside a route, Camel's own parser checks where each may stand. */
final class Subset {
    static final String CAMEL = "http://camel.apache.org/schema/blueprint";
    static final String H2H = "urn:h2h:blueprint:1";

    /** Attributes whose value is the id of a bean. */
    static final Set<String> BEAN_ATTRIBUTES = Set.of("ref", "aggregationStrategy");

    private static final Set<String> ON_ANY_ELEMENT = Set.of("id", "description");
    private static final Map<String, Set<String>> CHILDREN = Map.of(
            "blueprint", Set.of("camelContext", "routeContext"),
            "camelContext", Set.of("route", "routeContextRef"),
            "routeContext", Set.of("route"),
            "routeContextRef", Set.of());
    private static final Map<String, List<String>> OUTSIDE_ROUTES = Map.of(
            "camelContext", List.of(),
            "routeContext", List.of(),
            "routeContextRef", List.of("ref"),
            "route", List.of("autoStartup", "h2h:step", "h2h:partner", "h2h:endpoint"));
    private static final Map<String, List<String>> IN_ROUTES = Map.ofEntries(
            element("from", "uri"),
            element("to", "uri", "pattern"),
            element("toD", "uri", "pattern"),
            element("bean", "ref", "method"),
            element("process", "ref"),
            element("log", "message", "loggingLevel", "logName"),
            element("choice"),
            element("when"),
            element("otherwise"),
            element("filter"),
            element("split", "streaming", "stopOnException", "delimiter", "aggregationStrategy"),
            element("multicast", "stopOnException", "aggregationStrategy"),
            element("setBody"),
            element("transform"),
            element("convertBodyTo", "type", "charset"),
            element("setHeader", "name"),
            element("setProperty", "name"),
            element("setVariable", "name"),
            element("removeHeader", "name"),
            element("removeHeaders", "pattern", "excludePattern"),
            element("removeProperty", "name"),
            element("validate"),
            element("stop"),
            element("throwException", "ref", "exceptionType", "message"),
            element("doTry"),
            element("doCatch"),
            element("exception"),
            element("doFinally"),
            element("simple", "resultType", "trim"),
            element("constant", "resultType", "trim"),
            element("header"),
            element("exchangeProperty"),
            element("variable"),
            element("method", "ref", "method"),
            element("tokenize", "token", "regex", "group", "skipFirst"),
            element("xpath", "resultType"),
            element("h2h:amount", "above", "below", "currency"),
            element("h2h:reject", "code", "detail"),
            element("h2h:hold", "code", "detail"));

    private Subset() {}

    /** Refuses, by name, the first thing in or under a top-level element that is not supported. */
    static void check(Element topLevel) {
        check(topLevel, "blueprint");
    }

    private static void check(Element element, String parent) {
        String name = nameOf(element);
        Set<String> allowed = CHILDREN.getOrDefault(parent, IN_ROUTES.keySet());
        List<String> attributes = OUTSIDE_ROUTES.getOrDefault(name, IN_ROUTES.get(name));
        if (attributes == null || !allowed.contains(name)) {
            throw unsupported("The element <" + name + "> in <" + parent + ">");
        }
        for (Attr attribute : Dom.attributes(element)) {
            String attributeName = attribute.getNamespaceURI() == null ? attribute.getName() : nameOf(attribute);
            if (!attributes.contains(attributeName) && !ON_ANY_ELEMENT.contains(attributeName)) {
                throw unsupported("The attribute " + attributeName + " of <" + name + ">");
            }
        }
        Dom.children(element).forEach(child -> check(child, name));
    }

    static ComponentDefinitionException unsupported(String what) {
        return new ComponentDefinitionException(what + " is not supported; docs/blueprint.md lists what is");
    }

    private static String nameOf(Node node) {
        String namespace = node.getNamespaceURI();
        if (CAMEL.equals(namespace) && node instanceof Element) {
            return node.getLocalName();
        }
        return (H2H.equals(namespace) ? "h2h:" : "{" + (namespace == null ? "" : namespace) + "}")
                + node.getLocalName();
    }

    private static Map.Entry<String, List<String>> element(String name, String... attributes) {
        return entry(name, List.of(attributes));
    }
}
