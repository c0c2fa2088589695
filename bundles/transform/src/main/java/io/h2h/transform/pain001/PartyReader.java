package io.h2h.transform.pain001;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Problem;
import io.h2h.transform.Verdict;
import io.h2h.transform.xml.Children;
import io.h2h.transform.xml.ContentModel;
import io.h2h.transform.xml.Leaf;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;

/** Gathers one side of a payment from its three elements: who, which account, at which bank. */
final class PartyReader {
    private static final ContentModel IDENTITY = new ContentModel("Nm? PstlAdr? Id? CtryOfRes? CtctDtls?");
    private static final ContentModel ACCOUNT = new ContentModel("Id? Tp? Ccy? Nm? Prxy?");
    private static final ContentModel ACCOUNT_CHOICE = new ContentModel("IBAN|Othr");
    private static final ContentModel OTHER_ID = new ContentModel("Id SchmeNm? Issr?");
    private static final ContentModel AGENT = new ContentModel("FinInstnId BrnchId?");
    private static final ContentModel INSTITUTION = new ContentModel("BIC|BICFI? ClrSysMmbId? LEI? Nm? PstlAdr? Othr?");
    private static final ContentModel MEMBER = new ContentModel("ClrSysId? MmbId");

    enum Side {
        DEBTOR("debtor", "DbtrAcct", ErrorCode.VAL_003),
        CREDITOR("creditor", "CdtrAcct", ErrorCode.VAL_002);

        private final String detailPrefix;
        private final String accountElement;
        private final ErrorCode badAccount;

        Side(String detailPrefix, String accountElement, ErrorCode badAccount) {
            this.detailPrefix = detailPrefix;
            this.accountElement = accountElement;
            this.badAccount = badAccount;
        }
    }

    private final XmlCursor xml;
    private final Side side;
    private final Details details;
    private final Verdict verdict;
    private String name = "";
    private String address = "";
    private String account = "";
    private String accountCurrency = "";
    private String bank = "";

    PartyReader(XmlCursor xml, Side side, Details details, Verdict verdict) {
        this.xml = xml;
        this.side = side;
        this.details = details;
        this.verdict = verdict;
    }

    Party party() {
        return new Party(name, account, bank, address);
    }

    String accountCurrency() {
        return accountCurrency;
    }

    void readIdentity() throws IOException {
        for (Children parts = xml.children(IDENTITY); parts.next(); ) {
            switch (xml.name()) {
                case "Nm" -> name = xml.text();
                case "PstlAdr" -> readAddress();
                case "Id" -> keep("Id");
                case "CtryOfRes" -> keep("CountryOfResidence");
                default -> xml.skip();
            }
        }
    }

    void readAccount() throws IOException {
        for (Children parts = xml.children(ACCOUNT); parts.next(); ) {
            switch (xml.name()) {
                case "Id" -> readAccountChoice();
                case "Ccy" -> accountCurrency = xml.text();
                case "Prxy" -> readProxy();
                default -> xml.skip();
            }
        }
    }

    void readBank() throws IOException {
        for (Children agent = xml.children(AGENT); agent.next(); ) {
            if (xml.name().equals("BrnchId")) {
                keep("Branch");
                continue;
            }
            for (Children parts = xml.children(INSTITUTION); parts.next(); ) {
                switch (xml.name()) {
                    case "BIC", "BICFI" -> bank = xml.text();
                    case "ClrSysMmbId" -> readClearingMember();
                    case "Nm" -> keep("BankName");
                    case "PstlAdr" -> keep("BankAddress");
                    case "Othr" -> keep("BankOtherId");
                    default -> xml.skip();
                }
            }
        }
    }

    private void readAddress() throws IOException {
        String separator = ", ";
        for (Leaf part : xml.leaves()) {
            if (!part.path().startsWith("AdrTp")) {
                address = Details.join(address, part.path().equals("BldgNb") ? " " : separator, part.text());
                separator = part.path().equals("PstCd") ? " " : ", ";
            }
        }
    }

    private void readAccountChoice() throws IOException {
        for (Children choice = xml.children(ACCOUNT_CHOICE); choice.next(); ) {
            if (xml.name().equals("IBAN")) {
                readIban();
                continue;
            }
            for (Children parts = xml.children(OTHER_ID); parts.next(); ) {
                switch (xml.name()) {
                    case "Id" -> account = xml.text();
                    case "SchmeNm" -> details.add(side.detailPrefix + "AccountScheme", details.readCode());
                    default -> xml.skip();
                }
            }
        }
    }

    /** Later steps tell an IBAN by its shape, and would take any other text for a local number. */
    private void readIban() throws IOException {
        account = Accounts.normalise(xml.text());
        if (!Accounts.looksLikeIban(account)) {
            verdict.refuse(
                    side.badAccount, side.accountElement + "/Id/IBAN " + Problem.quote(account) + " is not an IBAN.");
        }
    }

    private void readProxy() throws IOException {
        xml.skip();
        if (account.isEmpty()) {
            verdict.refuse(
                    ErrorCode.VAL_015, side.accountElement + " gives only a proxy; an account number is needed.");
        }
    }

    private void readClearingMember() throws IOException {
        for (Children parts = xml.children(MEMBER); parts.next(); ) {
            if (xml.name().equals("ClrSysId")) {
                details.add(side.detailPrefix + "ClearingSystem", details.readCode());
            } else if (bank.isEmpty()) {
                bank = xml.text();
            } else {
                keep("ClearingMemberId");
            }
        }
    }

    private void keep(String keySuffix) throws IOException {
        details.add(side.detailPrefix + keySuffix, xml.leaves());
    }
}
