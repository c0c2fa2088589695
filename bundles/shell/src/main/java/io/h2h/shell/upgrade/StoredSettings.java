package io.h2h.shell.upgrade;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** Puts the settings of the current profiles and channels to a new bundle's own checks. */
record StoredSettings(BundleContext context, ConfigResolver config, Operations operations) {
    void requireAcceptedBy(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getRegisteredServices();
        if (services == null) {
            return;
        }
        List<StepInfo> steps = operations.steps();
        for (ServiceReference<?> service : services) {
            if (values(service, Constants.OBJECTCLASS).contains(SettingsCheck.class.getName())) {
                try {
                    if (context.getService(service) instanceof SettingsCheck check) {
                        config.partners().forEach(partner -> checkPartner(partner, service, check, steps));
                    }
                } finally {
                    context.ungetService(service);
                }
            }
        }
    }

    private static void checkPartner(
            Partner partner, ServiceReference<?> service, SettingsCheck check, List<StepInfo> steps) {
        List<String> owners = values(service, Extension.PARTNER);
        if (!owners.isEmpty() && !owners.contains(partner.id())) {
            return;
        }
        partner.profiles().stream()
                .flatMap(profile -> profile.steps().values().stream())
                .flatMap(List::stream)
                .filter(step -> values(service, Extension.STEP_CODE).contains(step.code()))
                .filter(step -> !owners.isEmpty()
                        || steps.stream()
                                .noneMatch(own -> own.code().equals(step.code())
                                        && own.partner().equals(partner.id())))
                .forEach(step -> check(check, step.settings(), partner.id() + "'s step " + step.code()));
        partner.channels().stream()
                .filter(channel -> values(service, Extension.NAME).contains(channel.type()))
                .forEach(channel -> check(check, channel.settings(), partner.id() + "'s channel " + channel.name()));
    }

    private static void check(SettingsCheck check, Settings settings, String whose) {
        try {
            check.check(settings);
        } catch (RuntimeException | LinkageError e) {
            throw new UpgradeFailure("It refuses the settings of " + whose, e);
        }
    }

    private static List<String> values(ServiceReference<?> service, String key) {
        Object property = service.getProperty(key);
        if (property instanceof String[] several) {
            return List.of(several);
        }
        return property == null ? List.of() : List.of(property.toString());
    }
}
