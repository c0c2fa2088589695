package io.h2h.blueprint;

import java.net.URL;
import java.util.Set;
import org.apache.aries.blueprint.ComponentDefinitionRegistry;
import org.apache.aries.blueprint.NamespaceHandler;
import org.apache.aries.blueprint.ParserContext;
import org.apache.aries.blueprint.mutable.MutableBeanMetadata;
import org.apache.aries.blueprint.mutable.MutablePassThroughMetadata;
import org.apache.aries.blueprint.mutable.MutableRefMetadata;
import org.jspecify.annotations.Nullable;
import org.osgi.service.blueprint.container.ComponentDefinitionException;
import org.osgi.service.blueprint.reflect.ComponentMetadata;
import org.osgi.service.blueprint.reflect.Metadata;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Turns {@code camelContext} and {@code routeContext} into components of a plugin's Blueprint container. */
@Component(
        property = {"osgi.service.blueprint.namespace=" + Subset.CAMEL, "osgi.service.blueprint.namespace=" + Subset.H2H
        })
public final class CamelNamespace implements NamespaceHandler {
    private static final String PLUGIN = ".h2h.plugin";
    private static final String DEPLOYMENT = ".h2h.deployment";

    private final Deployments deployments;

    @Activate
    public CamelNamespace(@Reference Deployments deployments) {
        this.deployments = deployments;
    }

    @Override
    public @Nullable URL getSchemaLocation(String namespace) {
        if (Subset.CAMEL.equals(namespace)) {
            return CamelNamespace.class.getResource("camel.xsd");
        }
        return Subset.H2H.equals(namespace) ? CamelNamespace.class.getResource("h2h.xsd") : null;
    }

    /** None: a plugin shares no class with this bundle. */
    @Override
    @SuppressWarnings("rawtypes") // Aries's signature
    public Set<Class> getManagedClasses() {
        return Set.of();
    }

    @Override
    public Metadata parse(Element element, ParserContext context) {
        Subset.check(element);
        String id = element.hasAttribute("id") ? element.getAttribute("id") : context.generateId();
        boolean isContext = element.getLocalName().equals("camelContext");
        if (isContext) {
            declareDeployment(element, context);
        }
        MutablePassThroughMetadata component = constant(context, isContext ? deployments.camel() : element);
        component.setId(id);
        return component;
    }

    @Override
    public ComponentMetadata decorate(Node node, ComponentMetadata component, ParserContext context) {
        throw new ComponentDefinitionException(node.getNodeName() + " is not supported on a Blueprint component");
    }

    /** Two components, so that the beans which the first one fetches are made before the routes, and outlive them. */
    private void declareDeployment(Element camelContext, ParserContext context) {
        ComponentDefinitionRegistry registry = context.getComponentDefinitionRegistry();
        if (registry.containsComponentDefinition(PLUGIN)) {
            throw new ComponentDefinitionException(
                    "A second <camelContext> in one bundle is not supported; use <routeContext>");
        }
        registry.registerComponentDefinition(bean(
                context, PLUGIN, Plugin.class, ref(context, "blueprintContainer"), constant(context, camelContext)));
        MutableBeanMetadata deployment =
                bean(context, DEPLOYMENT, Deployment.class, constant(context, deployments), ref(context, PLUGIN));
        deployment.setInitMethod("join");
        deployment.setDestroyMethod("leave");
        registry.registerComponentDefinition(deployment);
    }

    private static MutableBeanMetadata bean(ParserContext context, String id, Class<?> type, Metadata... arguments) {
        MutableBeanMetadata bean = context.createMetadata(MutableBeanMetadata.class);
        bean.setId(id);
        bean.setRuntimeClass(type);
        bean.setActivation(ComponentMetadata.ACTIVATION_EAGER);
        for (int i = 0; i < arguments.length; i++) {
            bean.addArgument(arguments[i], null, i);
        }
        return bean;
    }

    private static MutablePassThroughMetadata constant(ParserContext context, Object value) {
        MutablePassThroughMetadata constant = context.createMetadata(MutablePassThroughMetadata.class);
        constant.setObject(value);
        return constant;
    }

    private static Metadata ref(ParserContext context, String id) {
        MutableRefMetadata ref = context.createMetadata(MutableRefMetadata.class);
        ref.setComponentId(id);
        return ref;
    }
}
