package io.h2h.store.version;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.framework.Version;

/**
 * The choices as they stood when read. An origin is {@code bundle/version}.
 *
 * @param candidates for each candidate origin, the partners that it has been promoted for
 * @param ownSteps the partners' own steps and extensions that have been live and are not retired
 */
public record Choices(Map<String, List<String>> candidates, Set<String> rolledBack, Set<OwnStep> ownSteps) {
    public static final Choices NONE = new Choices(Map.of(), Set.of(), Set.of());

    /** A step or extension that one partner has its own version of. */
    public record OwnStep(String partnerId, String kind, String name) {}

    public static String origin(String bundle, Version version) {
        return bundle + "/" + version;
    }

    public boolean allow(String origin, String partnerId) {
        List<String> promotedFor = candidates.get(origin);
        return !rolledBack.contains(origin) && (promotedFor == null || promotedFor.contains(partnerId));
    }

    public boolean allowAnyone(String origin) {
        return !rolledBack.contains(origin) && !List.of().equals(candidates.get(origin));
    }
}
