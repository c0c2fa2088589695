package io.h2h.limits;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One agreed limit.
 *
 * @param currency empty for all
 * @param account a debit account, {@link #EACH}, or empty for all together
 */
record Limit(
        Per per,
        String currency,
        String account,
        @Nullable BigDecimal maxAmount,
        @Nullable Long maxCount,
        boolean holds) {
    static final String EACH = "EACH";

    private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,4})?");
    private static final long MAX_COUNT = 1_000_000_000;

    enum Per {
        PAYMENT,
        FILE,
        DAY
    }

    static Limit read(Settings settings) {
        settings.allowOnly("per", "currency", "account", "amount", "count", "action");
        Per per = Per.valueOf(settings.choice("per", settings.text("per"), "payment", "file", "day")
                .toUpperCase(Locale.ROOT));
        if (!settings.has("amount") && !settings.has("count")) {
            throw new InvalidSetting("amount", "or 'count' is required");
        }
        if (per == Per.PAYMENT && settings.has("count")) {
            throw new InvalidSetting("count", "is for a file or a day");
        }
        Currency currency =
                settings.has("amount") || settings.has("currency") ? currencyOf(settings.text("currency")) : null;
        return new Limit(
                per,
                currency == null ? "" : currency.getCurrencyCode(),
                Accounts.normalise(settings.text("account", "")),
                currency != null && settings.has("amount") ? amountOf(settings.text("amount"), currency) : null,
                settings.has("count") ? settings.number("count", 0, 0, MAX_COUNT) : null,
                settings.choice("action", "reject", "reject", "hold").equals("hold"));
    }

    boolean covers(Bucket bucket) {
        return (currency.isEmpty() || currency.equals(bucket.currency()))
                && (account.isEmpty() || account.equals(EACH) || account.equals(bucket.account()));
    }

    /** All that is added up with a bucket that this limit covers. */
    Bucket poolOf(Bucket bucket) {
        return new Bucket(bucket.day(), currency, account.isEmpty() ? "" : bucket.account());
    }

    Map<Bucket, Sum> pools(Map<Bucket, Sum> buckets) {
        Map<Bucket, Sum> pools = new HashMap<>();
        buckets.forEach((bucket, sum) -> {
            if (covers(bucket)) {
                pools.merge(poolOf(bucket), sum, Sum::plus);
            }
        });
        return pools;
    }

    boolean isExceededBy(Sum sum) {
        return isAboveAmount(sum) || (maxCount != null && sum.count() > maxCount);
    }

    void enforce(PaymentEntry entry, Bucket bucket, Sum reached) {
        String subject = switch (per) {
            case PAYMENT -> "the payment is ";
            case FILE -> "the file comes to ";
            case DAY -> "with it, " + bucket.day() + " comes to ";
        };
        String figures = maxAmount != null && isAboveAmount(reached)
                ? currency + " " + reached.amount().toPlainString() + ", above the limit of "
                        + maxAmount.toPlainString()
                : reached.count() + " payments, above the limit of " + maxCount;
        String sentence = subject + figures + (account.isEmpty() ? "." : " for its debit account.");
        if (holds) {
            entry.hold(Problem.at(entry.payment(), ErrorCode.VAL_016, sentence));
        } else {
            entry.reject(
                    Problem.at(entry.payment(), per == Per.PAYMENT ? ErrorCode.VAL_014 : ErrorCode.VAL_024, sentence));
        }
    }

    private boolean isAboveAmount(Sum sum) {
        return maxAmount != null && sum.amount().compareTo(maxAmount) > 0;
    }

    private static Currency currencyOf(String code) {
        try {
            return Currency.getInstance(code.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting("currency", "must be an ISO 4217 code such as EUR, not " + Problem.quote(code));
        }
    }

    /** The count of decimals tells 50.000, meant as fifty thousand, from fifty. */
    private static BigDecimal amountOf(String text, Currency currency) {
        int decimals = Math.max(0, currency.getDefaultFractionDigits());
        if (!AMOUNT.matcher(text).matches() || new BigDecimal(text).scale() > decimals) {
            throw new InvalidSetting(
                    "amount",
                    "must be digits with no grouping, and up to " + decimals + " decimals after a point, not "
                            + Problem.quote(text));
        }
        return new BigDecimal(text);
    }
}
