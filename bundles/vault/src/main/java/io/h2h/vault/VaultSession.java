package io.h2h.vault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.Secrets;
import io.h2h.vault.VaultSettings.AppRole;
import io.h2h.vault.VaultSettings.Token;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;

/** The node's token: got when first needed, renewed half way through its life, and replaced when it ends. */
final class VaultSession {
    private static final String LOOKUP = "auth/token/lookup-self";

    private final VaultApi api;
    private final VaultSettings.Login login;
    private final InstantSource clock;
    private String token = "";
    private boolean renewable;
    private long firstLeaseSeconds;
    private Instant renewAt = Instant.MIN;

    VaultSession(VaultApi api, VaultSettings.Login login, InstantSource clock) {
        this.api = api;
        this.login = login;
        this.clock = clock;
    }

    synchronized JsonNode get(String path) throws VaultFailure {
        keepAlive();
        try {
            return api.get(path, token);
        } catch (VaultFailure e) {
            if (!e.isForbidden() || !lookUp().isMissingNode()) {
                throw e;
            }
            logIn();
            return api.get(path, token);
        }
    }

    synchronized void keepAlive() throws VaultFailure {
        if (login instanceof Token given && !local(given.reference()).equals(token)) {
            logIn();
        } else if (!clock.instant().isBefore(renewAt) && !(renewable && renew())) {
            logIn();
        }
    }

    /** False if the token has ended, or is so near its greatest age that another is due. */
    private boolean renew() throws VaultFailure {
        long seconds;
        try {
            seconds = api.post("auth/token/renew-self", token, Map.of())
                    .at("/auth/lease_duration")
                    .asLong();
        } catch (VaultFailure e) {
            if (e.isForbidden()) {
                return false;
            }
            throw e;
        }
        lease(seconds);
        return seconds * 2 >= firstLeaseSeconds;
    }

    private void logIn() throws VaultFailure {
        // Until this succeeds, each call tries again.
        renewable = false;
        renewAt = Instant.MIN;
        JsonNode grant;
        if (login instanceof AppRole role) {
            String roleId = Secrets.isReference(role.roleId()) ? local(role.roleId()) : role.roleId();
            Map<String, String> proof = Map.of("role_id", roleId, "secret_id", local(role.secretIdReference()));
            grant = api.post("auth/" + role.mount() + "/login", null, proof).path("auth");
            token = grant.path("client_token").asText();
            firstLeaseSeconds = grant.path("lease_duration").asLong();
        } else {
            token = local(((Token) login).reference());
            grant = lookUp();
            firstLeaseSeconds = grant.path("ttl").asLong();
        }
        renewable = grant.path("renewable").asBoolean();
        lease(firstLeaseSeconds);
    }

    /** Missing if the token has ended, or may not ask about itself. */
    private JsonNode lookUp() throws VaultFailure {
        try {
            return api.get(LOOKUP, token).path("data");
        } catch (VaultFailure e) {
            if (e.isForbidden()) {
                return MissingNode.getInstance();
            }
            throw e;
        }
    }

    /** Zero stands for a token that never ends. */
    private void lease(long seconds) {
        renewAt = seconds <= 0
                ? Instant.MAX
                : clock.instant().plus(Duration.ofSeconds(seconds).dividedBy(2));
    }

    private static String local(String reference) throws VaultFailure {
        try {
            return Secrets.text(reference).strip();
        } catch (GatewayException e) {
            throw new VaultFailure("the login needs " + reference + ", which cannot be read");
        }
    }
}
