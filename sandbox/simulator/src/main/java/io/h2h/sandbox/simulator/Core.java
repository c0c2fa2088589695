package io.h2h.sandbox.simulator;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Pattern;

/** The services. Like the real core, as far as anyone knows, it posts a repeated request again. */
final class Core {
    private static final Pattern AMOUNT = Pattern.compile("\\d{1,18}(\\.\\d{1,4})?");
    private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}");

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
        for (String account : List.of(transfer.debitAccount(), transfer.creditAccount())) {
            String code = behaviour.errorCodeFor(account);
            if (code != null) {
                return reply.error(code);
            }
        }
        return reply.posted(ledger.post(transfer));
    }

    private String inquire(String account, Behaviour behaviour, Reply reply) throws IOException {
        if (account.isEmpty()) {
            return reply.invalid("AcctId is missing");
        }
        String code = behaviour.errorCodeFor(account);
        return code == null ? reply.balance(account, ledger.balanceOf(account)) : reply.error(code);
    }

    private static Ledger.Transfer readTransfer(List<Element> parts) {
        Element debit = part(parts, "D");
        Element credit = part(parts, "C");
        String amount = debit.at("TrnAmt", "amountValue").text();
        String currency = debit.at("TrnAmt", "currencyCode").text();
        if (!AMOUNT.matcher(amount).matches()
                || new BigDecimal(amount).signum() == 0
                || !CURRENCY.matcher(currency).matches()) {
            throw new IllegalArgumentException("TrnAmt must be a positive decimal with a currency");
        }
        if (!debit.at("TrnAmt").equals(credit.at("TrnAmt"))) {
            throw new IllegalArgumentException("The debit and the credit differ");
        }
        return new Ledger.Transfer(
                debit.at("PartTrnRmks").text(),
                accountOf(debit),
                accountOf(credit),
                amount,
                currency,
                LocalDateTime.parse(debit.at("ValueDt").text()).toLocalDate().toString());
    }

    private static Element part(List<Element> parts, String flag) {
        for (Element part : parts) {
            if (parts.size() == 2
                    && part.at("CreditDebitFlg").text().equals(flag)
                    && !accountOf(part).isEmpty()) {
                return part;
            }
        }
        throw new IllegalArgumentException("A transfer needs one debit and one credit, each with an account");
    }

    private static String accountOf(Element parent) {
        return parent.at("AcctId", "AcctId").text();
    }
}
