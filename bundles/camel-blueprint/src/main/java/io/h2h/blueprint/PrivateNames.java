package io.h2h.blueprint;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Component;
import org.apache.camel.util.URISupport;
import org.osgi.service.blueprint.container.ComponentDefinitionException;

/** Gives a plugin's beans and in-memory endpoints names of their own in the shared context, and notes what it needs. */
final class PrivateNames {
    private static final Set<String> IN_MEMORY = Set.of("direct", "seda");
    /** These reach for routes, beans or classes by the shared context's names. */
    private static final Set<String> REFUSED = Set.of("controlbus", "ref", "class", "language");

    private static final Pattern URI = Pattern.compile("([A-Za-z][\\w+.-]*):(?://)?([^?]*)(.*)", Pattern.DOTALL);
    private static final Pattern BEAN_OPTION = Pattern.compile("RAW\\(.*?\\)(?=&|$)|(?<=[=,])#(?:bean:)?([^&,\\s]+)");

    private final String prefix;
    private final Function<String, Optional<Object>> container;
    private final Map<String, Object> beans = new LinkedHashMap<>();
    private final Set<String> components = new TreeSet<>();

    PrivateNames(long bundleId, Function<String, Optional<Object>> container) {
        this.prefix = "bundle" + bundleId + "-";
        this.container = container;
    }

    static boolean isInMemory(String uri) {
        return IN_MEMORY.contains(parse(uri).group(1));
    }

    /** What every private name begins with. */
    String prefix() {
        return prefix;
    }

    /** The beans that were asked for, by their private names. */
    Map<String, Object> beans() {
        return beans;
    }

    /** The schemes that the host must provide. */
    Set<String> components() {
        return components;
    }

    String bean(String reference) {
        String id = reference.replaceFirst("^#(bean:)?", "");
        return add(
                id,
                container
                        .apply(id)
                        .orElseThrow(() ->
                                new ComponentDefinitionException("There is no bean '" + id + "' in this bundle")));
    }

    String add(String id, Object bean) {
        beans.put(prefix + id, bean);
        return prefix + id;
    }

    String uri(String uri) {
        Matcher parts = parse(uri);
        String scheme = parts.group(1);
        if (REFUSED.contains(scheme)) {
            throw Subset.unsupported("The component " + scheme);
        }
        String options = BEAN_OPTION
                .matcher(parts.group(3))
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) == null ? found.group() : "#" + bean(found.group(1))));
        if (scheme.equals("bean")) {
            return "bean:" + bean(parts.group(2)) + options;
        }
        if (IN_MEMORY.contains(scheme)) {
            return scheme + ":" + prefix + parts.group(2) + options;
        }
        String path = uri.strip().substring(scheme.length(), parts.end(2));
        if (container.apply(scheme).filter(Component.class::isInstance).isPresent()) {
            return bean(scheme) + path + options;
        }
        components.add(scheme);
        return scheme + path + options;
    }

    private static Matcher parse(String uri) {
        Matcher parts = URI.matcher(uri.strip());
        if (!parts.matches()) {
            throw new ComponentDefinitionException(
                    "The URI '" + URISupport.sanitizeUri(uri) + "' must begin with the name of a component");
        }
        return parts;
    }
}
