package io.h2h.host.partner;

import java.math.BigDecimal;

/**
 * What is available on one of a partner's debit accounts.
 *
 * @param account as the partner knows it, normalised; never the core's own id
 */
public record Balance(String account, String currency, BigDecimal available) {}
