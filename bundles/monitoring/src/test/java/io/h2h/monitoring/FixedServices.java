package io.h2h.monitoring;

import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Services that a test puts in and takes away. */
final class FixedServices implements Services {
    final Map<Class<?>, Object> present = new ConcurrentHashMap<>();
    boolean booted = true;

    /** A service whose methods give fixed answers, by name. */
    void offer(Class<?> type, Map<String, Object> answers) {
        present.put(
                type,
                Proxy.newProxyInstance(
                        type.getClassLoader(),
                        new Class<?>[] {type},
                        (self, method, arguments) -> answers.get(method.getName())));
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        return Optional.ofNullable(present.get(type)).map(type::cast);
    }

    @Override
    public boolean isBooted() {
        return booted;
    }
}
