package io.h2h.vault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.cache.CacheBuilder;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.SecretStore;
import io.h2h.host.config.VaultReference;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Secrets of the KV engine, kept for a short time. All fields of one secret come from one reading, so a key and its
 * passphrase change together. A failure is kept too, so that waiting files do not queue up behind time-outs.
 */
final class VaultSecrets implements SecretStore {
    static final Duration FAILURE_KEPT = Duration.ofSeconds(2);
    private static final int MAX_SECRETS = 10_000;

    private final VaultSettings settings;
    private final VaultSession session;
    private final InstantSource clock;
    private final Map<String, Reading> readings = CacheBuilder.newBuilder()
            .maximumSize(MAX_SECRETS)
            .<String, Reading>build()
            .asMap();

    private @Nullable Reading outage;

    private record Reading(JsonNode fields, @Nullable VaultFailure failure, Instant until) {}

    VaultSecrets(VaultSettings settings, VaultSession session, InstantSource clock) {
        this.settings = settings;
        this.session = session;
        this.clock = clock;
    }

    @Override
    public String read(VaultReference reference) {
        String path = settings.dataPath(reference);
        Reading known = current(readings.get(path));
        Reading reading = known != null ? known : refresh(path);
        if (reading.failure() != null) {
            throw unreadable(reference, reading.failure());
        }
        JsonNode value = reading.fields().path(reference.field());
        if (!value.isTextual()) {
            throw unreadable(
                    reference,
                    new VaultFailure(value.isMissingNode() ? "it has no such field" : "the field is not a text"));
        }
        return value.asText();
    }

    private synchronized Reading refresh(String path) {
        Reading reading = current(readings.get(path));
        if (reading == null) {
            reading = current(outage);
        }
        if (reading == null) {
            reading = ask(path);
            readings.put(path, reading);
        }
        return reading;
    }

    private Reading ask(String path) {
        try {
            JsonNode fields = session.get(path).at("/data/data");
            return fields.isObject()
                    ? new Reading(fields, null, clock.instant().plus(settings.cacheFor()))
                    : failed(new VaultFailure("its mount is not version 2 of the KV engine"));
        } catch (VaultFailure e) {
            Reading failed = failed(e);
            outage = e.isUnreachable() ? failed : null;
            return failed;
        }
    }

    private Reading failed(VaultFailure cause) {
        return new Reading(MissingNode.getInstance(), cause, clock.instant().plus(FAILURE_KEPT));
    }

    private @Nullable Reading current(@Nullable Reading reading) {
        return reading != null && clock.instant().isBefore(reading.until()) ? reading : null;
    }

    private static GatewayException unreadable(VaultReference reference, VaultFailure cause) {
        String sentence = "The secret " + reference + " cannot be read: " + cause.getMessage() + ".";
        return cause.isOutage()
                ? new GatewayException(ErrorCode.SEC_009, sentence, new Outage())
                : new GatewayException(ErrorCode.SEC_009, sentence);
    }
}
