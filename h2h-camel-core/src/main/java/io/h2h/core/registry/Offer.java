package io.h2h.core.registry;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.h2h.store.version.Choices;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.Version;

/** One service under one name, with the count of those who are using it. */
public final class Offer {
    private final Kind kind;
    private final String name;
    private final String partner;
    private final String bundle;
    private final Version version;
    private final Object service;
    private final Multiset<String> hungFor = ConcurrentHashMultiset.create();
    private int users;
    private volatile boolean draining;
    private volatile boolean gone;

    /** The partner is empty for a general offer. */
    public Offer(Kind kind, String name, String partner, String bundle, Version version, Object service) {
        this.kind = kind;
        this.name = name;
        this.partner = partner;
        this.bundle = bundle;
        this.version = version;
        this.service = service;
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return name;
    }

    public String partner() {
        return partner;
    }

    public String bundle() {
        return bundle;
    }

    public Version version() {
        return version;
    }

    public <T> T service(Class<T> type) {
        return type.cast(service);
    }

    /** As the trace names it. */
    public String origin() {
        return Choices.origin(bundle, version);
    }

    /** The partners whose calls were given up and have not returned, once for each call. */
    public Multiset<String> hungFor() {
        return hungFor;
    }

    public synchronized int users() {
        return users;
    }

    public boolean isDraining() {
        return draining;
    }

    /** Its bundle has stopped, so whatever still runs on it cannot be trusted. */
    boolean isGone() {
        return gone;
    }

    /** One who already uses the bundle may take more of it while it drains. */
    synchronized boolean acquire(boolean usingBundle) {
        if (gone || (draining && !usingBundle)) {
            return false;
        }
        users++;
        return true;
    }

    synchronized void release() {
        users--;
        notifyAll();
    }

    synchronized void startDraining() {
        draining = true;
    }

    synchronized void awaitIdle(long deadlineNanos) throws InterruptedException {
        while (users > 0 && !gone && deadlineNanos - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
        }
    }

    /** True if it is still in use. */
    synchronized boolean markGone() {
        gone = true;
        return users > 0;
    }
}
