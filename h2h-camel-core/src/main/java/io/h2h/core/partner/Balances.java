package io.h2h.core.partner;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.step.RouteStep;
import io.h2h.core.registry.PinnedProviders;
import io.h2h.core.step.Host;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Phase;
import io.h2h.host.partner.Balance;
import java.util.Optional;

/** Asks core banking about a partner's own debit accounts, and about no other. */
final class Balances {
    private static final String PROVIDER = "provider";
    private static final String USUAL_PROVIDER = "finacle";

    /** Inquiries share the core's connections with postings. */
    private final Allowance allowance = new Allowance("inquiries", 4, 8);

    private final Host host;

    Balances(Host host) {
        this.host = host;
    }

    Optional<Balance> of(ChannelConfig channel, String typed) {
        String account = Accounts.normalise(typed);
        return host.config()
                .partner(channel.partnerId())
                .filter(partner -> partner.debitAccounts().contains(account))
                .flatMap(partner -> host.config().bank())
                .map(bank -> Accounts.looksLikeIban(account) ? bank.accountIdOf(account) : account)
                .flatMap(coreId -> allowance.within(channel.partnerId(), () -> ask(channel, coreId)))
                .map(info -> new Balance(account, info.currency(), info.availableBalance()));
    }

    private Optional<AccountInfo> ask(ChannelConfig channel, String coreId) {
        try {
            return Optional.of(new PinnedProviders(host.registry())
                    .call(providerOf(channel), channel.partnerId(), core -> core.accountInquiry(coreId)));
        } catch (GatewayException e) {
            ErrorCode code = e.problem().code();
            if (code == ErrorCode.FIN_004) {
                return Optional.empty();
            }
            // The core's own words may hold its ids.
            throw code.retryable() ? e : new GatewayException(code, code.meaning() + ".");
        }
    }

    private String providerOf(ChannelConfig channel) {
        return host
                .config()
                .currentProfile(channel.partnerId(), channel.messageType())
                .orElseThrow(() -> new GatewayException(
                        ErrorCode.SYS_003, channel.partnerId() + " has no profile for " + channel.messageType()))
                .stepsOf(Phase.POSTING)
                .stream()
                .map(RouteStep::settings)
                .filter(settings -> settings.has(PROVIDER))
                .map(settings -> settings.text(PROVIDER))
                .findFirst()
                .orElse(USUAL_PROVIDER);
    }
}
