package io.h2h.api.banking;

import java.math.BigDecimal;

/** The core's answer about one account. */
public record AccountInfo(String accountId, String currency, BigDecimal availableBalance) {}
