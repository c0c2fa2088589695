package io.h2h.flows.plan;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.h2h.api.Settings;
import io.h2h.store.event.EventChannel;
import java.net.URISyntaxException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.camel.util.URISupport;

/** The one judge of addresses: of written ones when a flow is applied, and of computed ones when it runs. */
public record Reach(boolean forFile, Set<String> routes, List<Host> hosts, Set<String> schemas) {
    public static final List<String> SCHEMES = Place.words("direct http https payment intake event json-validator");

    /** Throws an {@link IllegalArgumentException} whose message continues "The address". */
    public Address resolve(String uri) {
        int colon = uri.indexOf(':');
        String scheme = uri.substring(0, Math.max(colon, 0));
        if (scheme.equals("http") || scheme.equals("https")) {
            return http(uri);
        }
        List<String> parts = Splitter.on('?').limit(2).splitToList(uri.substring(colon + 1));
        String name = CharMatcher.is('/').trimLeadingFrom(parts.get(0));
        Settings parameters = parameters(parts.size() > 1 ? parts.get(1) : "");
        parameters.allowOnly(
                switch (scheme) {
                    case "payment" -> new String[] {"reason"};
                    case "event" -> new String[] {"eventCode"};
                    default -> new String[0];
                });
        return switch (scheme) {
            case "direct" -> new Address.Direct(oneOf(name, routes, "routes of this flow"));
            case "json-validator" -> new Address.Validator(oneOf(name, schemas, "schemas of this flow"));
            case "payment" ->
                new Address.OnPayment(action(name, false, "amend hold reject"), parameters.text("reason", ""));
            case "intake" -> new Address.ToIntake(action(name, true, "file append skip"));
            case "event" -> event(name, parameters.text("eventCode"));
            default -> throw unknownScheme();
        };
    }

    static IllegalArgumentException unknownScheme() {
        return new IllegalArgumentException("is not allowed; it must start with one of " + String.join(", ", SCHEMES));
    }

    private Address http(String uri) {
        return Host.parse(uri)
                .flatMap(url -> hosts.stream()
                        .filter(host -> host.serves(url))
                        .findFirst()
                        .map(host -> new Address.Http(host, url)))
                .orElseThrow(() -> new IllegalArgumentException("is not at or below any of the flow's 'hosts'"));
    }

    private String action(String name, boolean ofFile, String actions) {
        if (ofFile != forFile) {
            throw new IllegalArgumentException("works only in a flow with 'for: " + (ofFile ? "file'" : "payments'"));
        }
        return oneOf(name, Place.words(actions), "actions");
    }

    private static Address event(String action, String code) {
        oneOf(action, List.of("publish"), "actions");
        // So that a flow cannot pass its events off as the gateway's.
        if (!code.startsWith("FLOW_") || !EventChannel.CODE.matcher(code).matches()) {
            throw new IllegalArgumentException(
                    "needs an eventCode that starts with FLOW_: " + EventChannel.CODE_IN_WORDS);
        }
        return new Address.Publish(code);
    }

    private static String oneOf(String name, Collection<String> known, String what) {
        if (!known.contains(name)) {
            throw new IllegalArgumentException("names none of the " + what + ": " + known);
        }
        return name;
    }

    private static Settings parameters(String query) {
        try {
            return new Settings(URISupport.parseQuery(query));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("has parameters that cannot be read", e);
        }
    }
}
