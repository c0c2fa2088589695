package io.h2h.host.step;

/**
 * Which accounts in the core a payment moves money between.
 *
 * @param ownBank false when the credit goes to the settlement account and clearing takes it from there
 */
public record Routing(String debitAccountId, String creditAccountId, boolean ownBank) {}
