package io.h2h.finacle;

import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.banking.CoreBankingIntegration;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Registers the provider itself, because a declared service would be announced before its settings are checked. */
@Component(
        service = {},
        configurationPid = FinacleRegistration.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class FinacleRegistration {
    static final String PID = "io.h2h.finacle";
    private static final Logger LOG = LoggerFactory.getLogger(FinacleRegistration.class);

    private @Nullable Finacle finacle;
    private @Nullable ServiceRegistration<CoreBankingIntegration> registration;

    @Activate
    public FinacleRegistration(BundleContext bundle, Map<String, Object> properties) {
        FinacleConfig config;
        try {
            config = FinacleConfig.read(properties);
        } catch (InvalidSetting | GatewayException e) {
            LOG.error(
                    "There is no provider '{}', and files wait. Mend etc/{}.cfg: {}",
                    Finacle.NAME,
                    PID,
                    e.getMessage());
            return;
        }
        finacle = new Finacle(config, Clock.systemUTC());
        registration = bundle.registerService(
                CoreBankingIntegration.class,
                finacle,
                FrameworkUtil.asDictionary(Map.of(Extension.NAME, Finacle.NAME)));
        LOG.info("Provider '{}' posts to {}", Finacle.NAME, config.endpoint().address());
    }

    @Deactivate
    void deactivate() {
        if (registration != null) {
            registration.unregister();
        }
        if (finacle != null) {
            finacle.close();
        }
    }
}
