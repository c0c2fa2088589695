package io.h2h.host.step;

import io.h2h.api.banking.CoreBankingIntegration;
import java.util.function.Function;
import org.osgi.annotation.versioning.ProviderType;

/** Core banking, for work outside a file's steps. */
@ProviderType
public interface CoreProviders {
    /**
     * Calls the version of a provider that is in service for a partner; its bundle waits for the call.
     *
     * @param provider as an intent names it: a partner's own is {@code NAME/PARTNER}
     * @throws GatewayException {@code SYS_001} if there is none on this node
     */
    <T> T call(String provider, String partnerId, Function<CoreBankingIntegration, T> use);
}
