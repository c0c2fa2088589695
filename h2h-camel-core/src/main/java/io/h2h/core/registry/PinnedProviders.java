package io.h2h.core.registry;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.host.step.CoreProviders;
import java.util.function.Function;

/** {@link CoreProviders} on the registry. */
public record PinnedProviders(StepRegistry registry) implements CoreProviders {
    @Override
    public <T> T call(String provider, String partnerId, Function<CoreBankingIntegration, T> use) {
        try (Pins pins = new Pins(registry, Selection.of(partnerId))) {
            return use.apply(
                    pins.pin(Kind.BANKING, provider.replaceFirst("/.*", "")).service(CoreBankingIntegration.class));
        } catch (Missing e) {
            throw new GatewayException(ErrorCode.SYS_001, String.valueOf(e.getMessage()), e);
        }
    }
}
