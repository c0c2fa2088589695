package io.h2h.shell;

import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.lifecycle.Reference;
import org.apache.karaf.shell.api.action.lifecycle.Service;

/** Partner ids. */
@Service
public final class PartnerCompleter extends ChoiceCompleter {
    @Reference
    ConfigResolver config;

    @Override
    Stream<String> choices() {
        return config.partners().stream().map(Partner::id);
    }
}
