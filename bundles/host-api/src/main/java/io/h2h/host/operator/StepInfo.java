package io.h2h.host.operator;

import java.util.List;

/**
 * One step or extension on this node.
 *
 * @param kind {@code step}, {@code format}, {@code report}, {@code banking}, {@code channel} or {@code listener}
 * @param partner empty for a general one
 * @param bundle empty, as is the version, when it is missing
 * @param state {@code active}, {@code standby} (another version is chosen), {@code starting}, {@code candidate},
 *     {@code rolled back}, {@code draining} or {@code missing}
 * @param profiles those that name the step, as {@code PARTNER/TYPE}
 */
public record StepInfo(
        String kind,
        String code,
        String partner,
        String bundle,
        String version,
        String state,
        int callsInFlight,
        List<String> profiles,
        long filesWaiting) {}
