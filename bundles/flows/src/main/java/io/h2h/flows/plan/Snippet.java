package io.h2h.flows.plan;

/** An expression that is yet to be compiled, and where it stands. */
public record Snippet(String path, String language, String text, boolean predicate) {}
