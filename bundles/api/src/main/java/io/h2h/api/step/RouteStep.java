package io.h2h.api.step;

import io.h2h.api.Settings;

/** One line of a profile: which step runs, with which settings. */
public record RouteStep(String code, Settings settings) {}
