package io.h2h.sandbox.simulator;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The services. Like the real core, as far as anyone knows, it posts a repeated request again. */
final class Core {
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,4})?");
    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}");
    private static final String BAD_AMOUNT = "TrnAmt must be a positive decimal with a currency";

    private final Ledger ledger;

    Core(Ledger ledger) {
        this.ledger = ledger;
    }

    String answer(Request request, Behaviour behaviour) throws IOException {
        Reply reply = new Reply(request);
        if (request.key("RequestUUID").isEmpty()) {
            return reply.invalid("RequestUUID is missing");
        }
        return switch (request.service()) {
            case "XferTrnAdd" -> transfer(request.arguments(), behaviour, reply);
            case "BalInq", "AcctInq" -> inquire(accountOf(request.arguments()), behaviour, reply);
            case "executeFinacleScript" -> findPosting(request.call(), reply);
            default ->
                reply.invalid(request.serviceField() + " must be XferTrnAdd, BalInq, AcctInq or executeFinacleScript");
        };
    }

    /** Whatever its name, the script is the inquiry. */
    private String findPosting(Element call, Reply reply) throws IOException {
        String paymentId =
                call.at("executeFinacleScript_CustomData", "PaymentId").text();
        if (paymentId.isEmpty()
                || call.at("ExecuteFinacleScriptInputVO", "requestId").text().isEmpty()) {
            return reply.invalid("A script needs its requestId and a PaymentId");
        }
        return reply.found(paymentId, ledger.postingOf(paymentId));
    }

    private String transfer(Element arguments, Behaviour behaviour, Reply reply) throws IOException {
        Ledger.Transfer transfer;
        try {
            transfer = readTransfer(arguments.at("XferTrnDetail").all("PartTrnRec"));
        } catch (IllegalArgumentException | DateTimeParseException e) {
            return reply.invalid(String.valueOf(e.getMessage()));
        }
        String code = behaviour.errorCodeFor(transfer.debitAccount());
        for (Ledger.Credit credit : transfer.credits()) {
            code = code == null ? behaviour.errorCodeFor(credit.account()) : code;
        }
        return code == null ? reply.posted(ledger.post(transfer)) : reply.error(code);
    }

    private String inquire(String account, Behaviour behaviour, Reply reply) throws IOException {
        if (account.isEmpty()) {
            return reply.invalid("AcctId is missing");
        }
        String code = behaviour.errorCodeFor(account);
        return code == null ? reply.balance(account, ledger.balanceOf(account)) : reply.error(code);
    }

    private static Ledger.Transfer readTransfer(List<Element> parts) {
        List<Element> debits = legs(parts, "D");
        List<Element> creditLegs = legs(parts, "C");
        if (debits.size() != 1 || creditLegs.isEmpty() || creditLegs.size() + 1 != parts.size()) {
            throw new IllegalArgumentException("A transfer needs one debit and its credits, each with an account");
        }
        Element debit = debits.get(0);
        String currency = debit.at("TrnAmt", "currencyCode").text();
        if (!CURRENCY.matcher(currency).matches()) {
            throw new IllegalArgumentException(BAD_AMOUNT);
        }
        BigDecimal total = amountOf(debit);
        BigDecimal rest = total;
        List<Ledger.Credit> credits = new ArrayList<>();
        for (Element leg : creditLegs) {
            if (!leg.at("TrnAmt", "currencyCode").text().equals(currency)) {
                throw new IllegalArgumentException("The debit and a credit differ in currency");
            }
            BigDecimal amount = amountOf(leg);
            rest = rest.subtract(amount);
            credits.add(new Ledger.Credit(leg.at("PartTrnRmks").text(), accountOf(leg), amount.toPlainString()));
        }
        if (rest.signum() != 0) {
            throw new IllegalArgumentException("The debit and the credits differ");
        }
        return new Ledger.Transfer(
                debit.at("PartTrnRmks").text(),
                accountOf(debit),
                total.toPlainString(),
                credits,
                currency,
                LocalDateTime.parse(debit.at("ValueDt").text()).toLocalDate().toString());
    }

    private static BigDecimal amountOf(Element leg) {
        String text = leg.at("TrnAmt", "amountValue").text();
        BigDecimal amount = AMOUNT.matcher(text).matches() ? new BigDecimal(text) : BigDecimal.ZERO;
        if (amount.signum() == 0) {
            throw new IllegalArgumentException(BAD_AMOUNT);
        }
        return amount;
    }

    private static List<Element> legs(List<Element> parts, String flag) {
        List<Element> legs = new ArrayList<>();
        for (Element part : parts) {
            if (part.at("CreditDebitFlg").text().equals(flag)
                    && !accountOf(part).isEmpty()) {
                legs.add(part);
            }
        }
        return legs;
    }

    private static String accountOf(Element parent) {
        return parent.at("AcctId", "AcctId").text();
    }
}
