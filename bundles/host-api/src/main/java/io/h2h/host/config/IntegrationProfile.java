package io.h2h.host.config;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.step.RouteStep;
import java.util.List;
import java.util.Map;

/**
 * One immutable version of how a partner's files of one message type are handled. A file keeps the version that was
 * current when it arrived.
 *
 * @param id of this version
 * @param environment where it applies; {@link #ANY_ENVIRONMENT} unless stated
 * @param steps has an entry for every phase
 * @param batchSize payments in a group
 * @param concurrency the partner's postings in flight at once, over all nodes
 * @param maxRetries attempts after a failure before the file becomes a dead letter
 * @param ownBankOnly a local account number with no bank is an account at this bank
 * @param singlePayments the partner may also send payments one at a time
 * @param definitions the versions of all that its steps use, directly or through each other
 */
public record IntegrationProfile(
        long id,
        String partnerId,
        String messageType,
        String environment,
        int version,
        Map<Phase, List<RouteStep>> steps,
        List<ValidationRule> rules,
        int batchSize,
        int concurrency,
        int maxRetries,
        boolean ownBankOnly,
        boolean singlePayments,
        List<Definition> definitions) {

    public static final String ANY_ENVIRONMENT = "any";

    public IntegrationProfile using(List<Definition> used) {
        return new IntegrationProfile(
                id,
                partnerId,
                messageType,
                environment,
                version,
                steps,
                rules,
                batchSize,
                concurrency,
                maxRetries,
                ownBankOnly,
                singlePayments,
                used);
    }

    /** The version that files under this profile keep. Throws {@code SYS_003} if the profile does not use it. */
    public Definition definition(Definition.Kind kind, String name) {
        for (Definition definition : definitions) {
            if (definition.kind() == kind && definition.name().equals(name)) {
                return definition;
            }
        }
        throw new GatewayException(
                ErrorCode.SYS_003, "The profile does not use the " + new Definition.Name(kind, name) + ".");
    }

    public List<RouteStep> stepsOf(Phase phase) {
        return steps.getOrDefault(phase, List.of());
    }
}
