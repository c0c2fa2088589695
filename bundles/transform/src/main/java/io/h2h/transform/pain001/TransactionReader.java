package io.h2h.transform.pain001;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import io.h2h.transform.PlainDecimal;
import io.h2h.transform.Verdict;
import io.h2h.transform.xml.Children;
import io.h2h.transform.xml.ContentModel;
import io.h2h.transform.xml.Leaf;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;

/** Reads one CdtTrfTxInf. */
final class TransactionReader {
    private static final ContentModel TRANSACTION = new ContentModel(
            "PmtId PmtTpInf? Amt XchgRateInf? ChrgBr? MndtRltdInf? ChqInstr? UltmtDbtr? IntrmyAgt1? IntrmyAgt1Acct?"
                    + " IntrmyAgt2? IntrmyAgt2Acct? IntrmyAgt3? IntrmyAgt3Acct? CdtrAgt? CdtrAgtAcct? Cdtr? CdtrAcct?"
                    + " UltmtCdtr? InstrForCdtrAgt* InstrForDbtrAgt? Purp? RgltryRptg* Tax? RltdRmtInf* RmtInf?"
                    + " SplmtryData*");
    private static final ContentModel IDS = new ContentModel("InstrId? EndToEndId UETR?");
    private static final ContentModel AMOUNT_CHOICE = new ContentModel("InstdAmt|EqvtAmt");
    private static final ContentModel EQUIVALENT_AMOUNT = new ContentModel("Amt CcyOfTrf");
    private static final ContentModel REMITTANCE = new ContentModel("Ustrd* Strd*");
    private static final Leaf PAY_BY_CHEQUE = new Leaf("Cd", "CHQB");

    private final XmlCursor xml;
    private final Batch batch;
    private final Details details;
    private final Verdict verdict;
    private String instructionId = "";
    private String reference = "";
    private BigDecimal amount = BigDecimal.ZERO;
    private String currency = "";
    private String narrative = "";

    TransactionReader(XmlCursor xml, Batch batch) {
        this.xml = xml;
        this.batch = batch;
        this.details = new Details(xml, batch.details());
        this.verdict = batch.verdict().inherited();
    }

    void readInto(PaymentSink sink) throws IOException {
        int line = xml.line();
        xml.startRecord();
        PartyReader creditor = new PartyReader(xml, PartyReader.Side.CREDITOR, details, verdict);
        try {
            readParts(creditor);
        } catch (GatewayException e) {
            if (e.problem().code() == ErrorCode.FILE_002 && !currency.isEmpty()) {
                // Its amount has been passed, so what counts the rest of the file would miss it.
                sink.reject(Remainder.onlyAmount(line, amount, currency), e.problem());
            }
            throw e;
        }
        details.add("creditorAccountCurrency", creditor.accountCurrency());
        verdict.handOver(
                new Payment(
                        line,
                        batch.id(),
                        instructionId,
                        reference,
                        batch.debtor(),
                        creditor.party(),
                        amount,
                        currency,
                        batch.valueDate(),
                        narrative,
                        details.all()),
                sink);
    }

    private void readParts(PartyReader creditor) throws IOException {
        for (Children parts = xml.children(TRANSACTION); parts.next(); ) {
            switch (xml.name()) {
                case "PmtId" -> readIds();
                case "Amt" -> readAmountChoice();
                case "XchgRateInf" -> readExchangeRate();
                case "ChqInstr" -> readCheque();
                case "CdtrAgt" -> creditor.readBank();
                case "Cdtr" -> creditor.readIdentity();
                case "CdtrAcct" -> creditor.readAccount();
                case "InstrForCdtrAgt" -> readInstruction();
                case "RmtInf" -> readRemittance();
                default -> details.readOrSkip();
            }
        }
    }

    private void readIds() throws IOException {
        for (Children ids = xml.children(IDS); ids.next(); ) {
            switch (xml.name()) {
                case "InstrId" -> instructionId = xml.text();
                case "EndToEndId" -> reference = xml.text();
                default -> details.add("uetr", xml.text());
            }
        }
    }

    private void readAmountChoice() throws IOException {
        for (Children choice = xml.children(AMOUNT_CHOICE); choice.next(); ) {
            if (xml.name().equals("InstdAmt")) {
                readAmount();
                continue;
            }
            for (Children parts = xml.children(EQUIVALENT_AMOUNT); parts.next(); ) {
                if (xml.name().equals("Amt")) {
                    readAmount();
                } else {
                    refuseOtherCurrency("EqvtAmt/CcyOfTrf", xml.text());
                }
            }
        }
        if (!batch.accountCurrency().isEmpty()) {
            refuseOtherCurrency("DbtrAcct/Ccy", batch.accountCurrency());
        }
    }

    private void readAmount() throws IOException {
        currency = xml.attribute("Ccy");
        String text = xml.text();
        BigDecimal number = PlainDecimal.parse(text);
        if (number == null) {
            verdict.refuse(
                    ErrorCode.VAL_004, xml.name() + " " + Problem.quote(text) + " is not a number such as 1234.50.");
        } else {
            amount = number;
        }
        if (currency.isEmpty()) {
            verdict.refuse(ErrorCode.VAL_007, xml.name() + " has no Ccy attribute.");
        }
    }

    private void refuseOtherCurrency(String field, String other) {
        if (!other.equals(currency)) {
            verdict.refuse(
                    ErrorCode.VAL_015,
                    field + " is " + Problem.quote(other) + " and the amount is in " + Problem.quote(currency)
                            + "; a currency conversion is not carried out.");
        }
    }

    /** Where the account is stated to be in the amount's currency, a rate has nothing to convert. */
    private void readExchangeRate() throws IOException {
        if (!xml.leaves().isEmpty() && batch.accountCurrency().isEmpty()) {
            verdict.refuse(ErrorCode.VAL_015, "XchgRateInf asks for a currency conversion, which is not carried out.");
        }
    }

    private void readCheque() throws IOException {
        xml.skip();
        verdict.refuse(ErrorCode.VAL_015, "ChqInstr asks for a cheque; only transfers are carried out.");
    }

    private void readInstruction() throws IOException {
        List<Leaf> instruction = xml.leaves();
        if (instruction.contains(PAY_BY_CHEQUE)) {
            verdict.refuse(
                    ErrorCode.VAL_015, "InstrForCdtrAgt 'CHQB' asks for a cheque; only transfers are carried out.");
        }
        details.add("instructionForCreditorAgent", instruction);
    }

    private void readRemittance() throws IOException {
        String structured = "";
        for (Children parts = xml.children(REMITTANCE); parts.next(); ) {
            if (xml.name().equals("Ustrd")) {
                narrative = Details.join(narrative, " ", xml.text());
                continue;
            }
            List<Leaf> leaves = xml.leaves();
            details.add("structuredRemittance", leaves);
            for (Leaf leaf : leaves) {
                boolean isReference = leaf.path().equals("CdtrRefInf/Ref");
                if (isReference) {
                    details.add("creditorReference", leaf.text());
                }
                if (isReference
                        || leaf.path().equals("RfrdDocInf/Nb")
                        || leaf.path().equals("AddtlRmtInf")) {
                    structured = Details.join(structured, " ", leaf.text());
                }
            }
        }
        if (narrative.isEmpty()) {
            narrative = structured;
        }
    }
}
