package io.h2h.host.config;

/** The parts of a file's way that run steps. Each ends in a commit. */
public enum Phase {
    INTAKE,
    SCREENING,
    POSTING,
    REPORTING
}
