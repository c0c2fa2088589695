package io.h2h.core.intake;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts and sums a file and each batch, and compares them with what the file declares. */
final class ControlTotals {
    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}");

    private Level file = new Level();
    private long inEarlierParts;
    private final Map<String, BigDecimal> byCurrency = new HashMap<>();
    private Level batch = new Level();
    private String batchId = "";
    private @Nullable Problem firstWrongBatch;

    void declareFile(DeclaredTotals totals) {
        file.declared = totals;
    }

    void startBatch(String id, DeclaredTotals totals) {
        endBatch();
        batchId = id;
        batch.declared = totals;
    }

    void add(Payment payment) {
        batch.count++;
        batch.sum = batch.sum.add(payment.amount());
        // Only what could be a currency code, or a shifted column would grow the map with the file.
        if (byCurrency.computeIfPresent(payment.currency(), (currency, sum) -> sum.add(payment.amount())) == null
                && CURRENCY.matcher(payment.currency()).matches()) {
            byCurrency.put(payment.currency(), payment.amount());
        }
    }

    long count() {
        return inEarlierParts + file.count + batch.count;
    }

    Map<String, BigDecimal> byCurrency() {
        return new TreeMap<>(byCurrency);
    }

    /** Verifies a file inside the file, and starts the next. */
    void endPart(long countBefore) {
        verify();
        if (count() == countBefore) {
            throw noPayments();
        }
        inEarlierParts = count();
        file = new Level();
    }

    /** Call it at the end of the file, so that even a rejected file has been counted whole. */
    void verify() {
        endBatch();
        Problem wrong = file.mismatch("the file", ErrorCode.FILE_006, ErrorCode.FILE_007);
        if (wrong != null || firstWrongBatch != null) {
            throw new GatewayException(wrong != null ? wrong : requireNonNull(firstWrongBatch));
        }
        if (count() == 0) {
            throw noPayments();
        }
    }

    private static GatewayException noPayments() {
        return new GatewayException(ErrorCode.FILE_004, "The file holds no payments.");
    }

    private void endBatch() {
        if (firstWrongBatch == null) {
            firstWrongBatch = batch.mismatch("batch " + Problem.quote(batchId), ErrorCode.FILE_008, ErrorCode.FILE_009);
        }
        file.count += batch.count;
        file.sum = file.sum.add(batch.sum);
        batch = new Level();
    }

    private static final class Level {
        private DeclaredTotals declared = DeclaredTotals.NONE;
        private long count;
        private BigDecimal sum = BigDecimal.ZERO;

        @Nullable
        Problem mismatch(String name, ErrorCode wrongCount, ErrorCode wrongSum) {
            Long declaredCount = declared.count();
            BigDecimal declaredSum = declared.sum();
            if (declaredCount != null && declaredCount != count) {
                return Problem.atLine(
                        declared.line(),
                        wrongCount,
                        name + " declares " + declaredCount + " payments but holds " + count + ".");
            }
            if (declaredSum != null && declaredSum.compareTo(sum) != 0) {
                return Problem.atLine(
                        declared.line(),
                        wrongSum,
                        name + " declares a control sum of " + declaredSum.toPlainString()
                                + " but its amounts add up to " + sum.toPlainString() + ".");
            }
            return null;
        }
    }
}
