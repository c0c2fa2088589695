package io.h2h.web;

import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import org.osgi.framework.BundleContext;

/** Looked up at each use, so that a bundle that is away takes only its own pages with it. */
interface Services {

    <T> Optional<T> find(Class<T> type);

    default <T> T get(Class<T> type) {
        return find(type)
                .orElseThrow(() -> new Refusal(
                        503,
                        "Not available",
                        "The bundle that provides " + type.getSimpleName()
                                + " is not running on this node. Try again in a moment."));
    }

    default ZoneId zone() {
        return find(ConfigResolver.class)
                .flatMap(ConfigResolver::bank)
                .map(Bank::timeZone)
                .orElse(ZoneOffset.UTC);
    }

    static Services of(BundleContext bundle) {
        return new Services() {
            @Override
            public <T> Optional<T> find(Class<T> type) {
                return Optional.ofNullable(bundle.getServiceReference(type)).map(reference -> {
                    T service = bundle.getService(reference);
                    bundle.ungetService(reference);
                    return service;
                });
            }
        };
    }
}
