package io.h2h.audit;

import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import io.h2h.store.Database;
import io.h2h.store.file.AuditTrail;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notes each change of a bundle until it can be stored. It needs neither the host nor the store, so it sees them go too. */
@Component(immediate = true, service = BundleChanges.class)
public final class BundleChanges {
    private static final Logger LOG = LoggerFactory.getLogger(BundleChanges.class);
    private static final int MAX_WAITING = 10_000;
    private static final Map<Integer, String> EVENTS = Map.of(
            BundleEvent.INSTALLED, "BUNDLE_INSTALLED",
            BundleEvent.STARTED, "BUNDLE_STARTED",
            BundleEvent.UPDATED, "BUNDLE_UPDATED",
            BundleEvent.STOPPED, "BUNDLE_STOPPED",
            BundleEvent.UNINSTALLED, "BUNDLE_UNINSTALLED");

    private final Queue<Noted> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    private final SynchronousBundleListener listener = this::changed;
    private final BundleContext context;
    private final Bundle own;
    private final Bundle framework;
    private final Actors actors;

    private record Noted(Instant at, String actor, String event, String bundle, long bundleId) {
        Trace.Event on(ThisNode node) {
            String detail = node.action(actor, event, "bundle " + bundleId).detail();
            return new Trace.Event(at, node.id(), event, "", bundle, detail);
        }
    }

    @Activate
    public BundleChanges(BundleContext context, @Reference Actors actors) {
        this.context = context;
        this.own = context.getBundle();
        this.framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID);
        this.actors = actors;
        context.addBundleListener(listener);
        note(BundleEvent.STARTED, own);
    }

    @Deactivate
    void close() {
        context.removeBundleListener(listener);
    }

    /** No listener of this bundle hears it stop. */
    void noteIfStopping() {
        if (own.getState() == Bundle.STOPPING) {
            note(BundleEvent.STOPPED, own);
        }
    }

    /** What cannot be stored stays noted. */
    synchronized void store(Database database, ThisNode node) {
        List<Trace.Event> events = waiting.stream().map(noted -> noted.on(node)).toList();
        if (!events.isEmpty()) {
            database.run(tx -> AuditTrail.add(tx, AuditTrail.NO_FILE, events));
            events.forEach(stored -> waiting.remove());
        }
    }

    private void changed(BundleEvent event) {
        if (!event.getBundle().equals(own)) {
            note(event.getType(), event.getBundle());
        }
    }

    private void note(int type, Bundle bundle) {
        String event = EVENTS.get(type);
        if (event == null || (type == BundleEvent.STARTED && isBooting()) || framework.getState() != Bundle.ACTIVE) {
            return;
        }
        String name = bundle.getSymbolicName() + "/" + bundle.getVersion();
        String actor = actors.current();
        LOG.info("{} {} by {}", event, name, actor);
        if (!waiting.offer(new Noted(Instant.now(), actor, event, name, bundle.getBundleId()))) {
            LOG.error("{} changes of bundles wait for the database, so that one is in this log only", MAX_WAITING);
        }
    }

    /** At the first boot the features' thread starts the bundles, and at later ones the framework's. */
    private boolean isBooting() {
        return context.getServiceReference("org.apache.karaf.features.BootFinished") == null
                || Thread.currentThread().getName().equals("FelixStartLevel");
    }
}
