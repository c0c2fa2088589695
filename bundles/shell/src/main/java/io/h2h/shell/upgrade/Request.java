package io.h2h.shell.upgrade;

import java.util.function.Consumer;

/**
 * What an operator asked of an upgrade or a roll-back.
 *
 * @param allowMissing accept a version that lacks a step or extension which the running one offers
 * @param progress gets a line at each stage
 */
public record Request(String feature, boolean dryRun, boolean allowMissing, String actor, Consumer<String> progress) {}
