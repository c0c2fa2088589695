package io.h2h.store.posting;

/**
 * What one claim asks of a provider.
 *
 * @param coreLimit postings in flight over all nodes and partners
 * @param partnerLimit postings in flight over all of this partner's files
 * @param wanted lanes that it could use
 * @param inUse lanes that it may be using now, which stay counted until it has given them up
 */
public record Demand(String provider, int coreLimit, int partnerLimit, int wanted, int inUse) {}
