package io.h2h.sandbox;

import io.h2h.sandbox.partner.Keyring;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of a sandbox. Where a value is null, a new sandbox takes the default and an existing one stays as it is.
 *
 * @param coreUrl a FIXML endpoint to use instead of the simulator
 * @param memoryCore post to the benchmark's in-process core, and run no simulator
 */
public record SandboxOptions(
        @Nullable Integer nodes,
        @Nullable String heap,
        @Nullable String coreUrl,
        boolean memoryCore,
        Keyring.KeyType keyType) {
    public static final SandboxOptions DEFAULTS =
            new SandboxOptions(null, null, null, false, Keyring.KeyType.CURVE25519);

    private static final int MAX_NODES = 8;

    public SandboxOptions {
        if (nodes != null && (nodes < 1 || nodes > MAX_NODES)) {
            throw new IllegalArgumentException("--nodes must be from 1 to " + MAX_NODES + ", not " + nodes);
        }
        if (heap != null && !heap.matches("[1-9]\\d{0,8}[kKmMgG]")) {
            throw new IllegalArgumentException("--heap must be a size such as 256m or 1g, not '" + heap + "'");
        }
        if (coreUrl != null
                && (!coreUrl.startsWith("http://") || URI.create(coreUrl).getHost() == null)) {
            throw new IllegalArgumentException(
                    "--core-url must be a URL that starts with http://, not '" + coreUrl + "'");
        }
    }
}
