package io.h2h.flows;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.language.DataPaths;
import io.h2h.flows.language.ExactNumbers;
import io.h2h.flows.language.Jsonata;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.ExtendedCamelContext;
import org.apache.camel.StartupSummaryLevel;
import org.apache.camel.TypeConverter;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.language.simple.SimpleLanguage;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.spi.Language;
import org.apache.camel.spi.PropertiesComponent;

/**
 * The Camel context of one version of one flow. Being private, it ends with the flow or the bundle and leaves no class
 * behind in the host's. It resolves no component, language or placeholder that the flow was not given.
 */
final class FlowContext extends DefaultCamelContext {
    private static final Set<String> LANGUAGES =
            Set.of("simple", "constant", "header", "exchangeProperty", "tokenize", "bean", Jsonata.NAME);

    /** Room for every payment of the largest group to be delayed at once. */
    private static final int MAX_DELAYED = 10_000;

    FlowContext(String name, Jsonata jsonata) {
        super(false);
        setApplicationContextClassLoader(CamelContext.class.getClassLoader());
        ExtendedCamelContext extension = getCamelContextExtension();
        extension.setName("flow-" + name);
        disableJMX();
        setStartupSummaryLevel(StartupSummaryLevel.Off);
        setStreamCaching(false);
        build();
        // For routes that ask for it; in memory only, since a decrypted file must not reach a disk.
        getStreamCachingStrategy().setEnabled(true);
        getStreamCachingStrategy().setSpoolEnabled(false);
        getExecutorServiceManager().getDefaultThreadPoolProfile().setMaxQueueSize(MAX_DELAYED);
        // By the time it stops, whatever is still in flight has been given up.
        getShutdownStrategy().setTimeout(1);
        getShutdownStrategy().setSuppressLoggingOnTimeout(true);
        getRegistry().bind(Jsonata.NAME, jsonata);
        getRegistry().bind("bean", new DataPaths());
        getRegistry().bind("simple", new SimpleLanguage() {
            @Override
            public void start() {
                // Camel would keep this context in a static field.
            }
        });
    }

    @Override
    public Language resolveLanguage(String name) {
        if (name.equals("simple-no-file")) {
            return super.resolveLanguage("simple");
        }
        if (!LANGUAGES.contains(name)) {
            throw new IllegalArgumentException("A flow cannot use the language " + name);
        }
        return super.resolveLanguage(name);
    }

    @Override
    protected ComponentResolver createComponentResolver() {
        return (scheme, context) -> {
            throw new GatewayException(ErrorCode.SYS_009, "A computed address has a scheme that is not allowed.");
        };
    }

    @Override
    protected TypeConverter createTypeConverter() {
        return new ExactNumbers(this);
    }

    /** Braces are just text, in a flow and in what it computes from a partner's data. */
    @Override
    protected PropertiesComponent createPropertiesComponent() {
        return new org.apache.camel.component.properties.PropertiesComponent() {
            @Override
            public String parseUri(String text) {
                return text;
            }

            @Override
            public String parseUri(String text, boolean keepUnresolvedOptional) {
                return text;
            }
        };
    }
}
