package io.h2h.blueprint;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.aries.blueprint.ExtendedBeanMetadata;
import org.apache.aries.blueprint.ext.AbstractPropertyPlaceholder;
import org.osgi.service.blueprint.container.BlueprintContainer;
import org.osgi.service.blueprint.container.ComponentDefinitionException;
import org.osgi.service.blueprint.reflect.BeanMetadata;

/** Fills in {@code {{key}}} and {@code {{key:default}}} from one plugin's properties, which no other plugin sees. */
record Placeholders(Function<String, Optional<String>> properties) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(env:|sys:)?([^{}:]+)(?::([^{}]*))?}}");

    /** From the container's {@code cm:} and {@code ext:property-placeholder} elements; the first with a value wins. */
    static Placeholders of(BlueprintContainer container) {
        List<Object> sources = container.getMetadata(BeanMetadata.class).stream()
                .filter(bean -> bean instanceof ExtendedBeanMetadata extended
                        && extended.getRuntimeClass() != null
                        && AbstractPropertyPlaceholder.class.isAssignableFrom(extended.getRuntimeClass()))
                .map(bean -> container.getComponentInstance(bean.getId()))
                .toList();
        return new Placeholders(key -> sources.stream()
                .flatMap(source -> retrieve(source, key).stream())
                .findFirst());
    }

    String fill(String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(lookUp(found.group(1) == null ? "" : found.group(1), found.group(2))
                                .or(() -> Optional.ofNullable(found.group(3)))
                                .orElseThrow(() -> new ComponentDefinitionException(
                                        "The placeholder " + found.group() + " has no value"))));
    }

    private Optional<String> lookUp(String source, String key) {
        return switch (source) {
            case "env:" -> Optional.ofNullable(System.getenv(key));
            case "sys:" -> Optional.ofNullable(System.getProperty(key));
            default -> properties.apply(key);
        };
    }

    private static Optional<String> retrieve(Object source, String key) {
        try {
            // Aries has no public way to ask for one value.
            Method retrieve = AbstractPropertyPlaceholder.class.getDeclaredMethod("retrieveValue", String.class);
            retrieve.setAccessible(true);
            return Optional.ofNullable(retrieve.invoke(source, key)).map(Object::toString);
        } catch (ReflectiveOperationException e) {
            throw new ComponentDefinitionException("The property " + key + " cannot be read", e);
        }
    }
}
