package io.h2h.itests.plugin;

import org.apache.camel.component.timer.TimerComponent;

/** A Camel component that the distribution does not have. */
public final class LateComponent extends TimerComponent {}
