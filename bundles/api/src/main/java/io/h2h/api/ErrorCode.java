package io.h2h.api;

/** The one catalogue of errors. Names are stored with payments, so one is never renamed or reused. */
public enum ErrorCode {
    FILE_001("FF01", "The file is not well formed", "Mend the file and send it again."),
    FILE_002("FF01", "The file breaks its schema", "Mend the file and send it again."),
    FILE_003("FF01", "The file's format or version is not supported", "Send a format agreed with the bank."),
    FILE_004("AM18", "The file holds no payments", "Check the export and send it again."),
    FILE_005("FF01", "The file is over a limit", "Send smaller files."),
    FILE_006("AM19", "The file's number of payments is wrong", "Mend the count and send the file again."),
    FILE_007("AM16", "The file's control sum is wrong", "Mend the sum and send the file again."),
    FILE_008("AM20", "A batch's number of payments is wrong", "Mend the count and send the file again."),
    FILE_009("AM17", "A batch's control sum is wrong", "Mend the sum and send the file again."),
    FILE_010("NARR", "A channel cannot be reached", "The bank will try again.", true),

    SEC_001("DS09", "The file cannot be decrypted", "Encrypt it to the bank's current key."),
    SEC_002("DS0A", "The file is not signed", "Sign and encrypt it, then send it again."),
    SEC_003("DS0E", "The signer is not this partner", "Sign with a key registered at the bank."),
    SEC_004("DS0B", "The signature is wrong or cannot be used", "Sign the file again and send it."),
    SEC_005("TD02", "The file is damaged or cut short", "Send it again."),
    SEC_006("DS0D", "The key or the signature is out of date", "Sign again with a current key."),
    SEC_007("DS0C", "The key is revoked", "Sign with a current key."),
    SEC_008("AG01", "The partner may not debit this account", "Use an account in your agreement."),
    SEC_009("NARR", "A key or secret cannot be used", "The bank must mend its configuration.", true),
    SEC_010("AG01", "Single payments are not part of your agreement", "Send a signed file, or ask the bank."),
    SEC_011("TD01", "A detached signature came without its file", "Send the file and its signature again."),
    SEC_012("AG01", "The policy of a flow does not admit the file", "Ask the bank."),

    VAL_001("CH21", "A required field is missing", "Fill it in and resend this payment."),
    VAL_002("AC01", "The credit account is not valid", "Mend it and resend this payment."),
    VAL_003("AC02", "The debit account is not valid", "Mend it and resend this payment."),
    VAL_004("AM12", "The amount is not valid", "Mend it and resend this payment."),
    VAL_005("AM01", "The amount is zero", "Mend it and resend this payment."),
    VAL_006("CH20", "The amount has too many decimals", "Mend it and resend this payment."),
    VAL_007("AM11", "The currency is not valid", "Mend it and resend this payment."),
    VAL_008("AM03", "The currency is not offered", "Use another currency or ask the bank."),
    VAL_009("DT01", "The value date is not valid", "Mend it and resend this payment."),
    VAL_010("CH04", "The value date is too far in the past", "Resend it with a current date."),
    VAL_011("CH03", "The value date is too far in the future", "Resend it nearer the date."),
    VAL_012("RC04", "The creditor's bank is missing or not valid", "Mend it and resend this payment."),
    VAL_013("CH16", "A field is not in the agreed form", "Mend it and resend this payment."),
    VAL_014("AM02", "The amount is above the agreed maximum", "Mend it or ask the bank."),
    VAL_015("AG03", "This kind of payment is not supported", "Ask the bank how to send it."),
    VAL_016("NARR", "The payment is held for review", "Do not send it again."),
    VAL_017("NARR", "The payment waits for its value date", "Do not send it again."),
    VAL_018("AM06", "The amount is below the agreed minimum", "Mend it or ask the bank."),
    VAL_019("MS03", "An agreed rule left the payment out", "Ask the bank before you send it again."),
    VAL_020("DS02", "The payment was cancelled", "To pay it after all, send it again."),
    VAL_021("TM01", "The payment came after the cut-off", "Resend it with a later date."),
    VAL_022("DT01", "The value date is not a banking day", "Resend it with another date."),
    VAL_023("DT06", "The value date was changed", "Do not send it again."),
    VAL_024("AM14", "An agreed limit is exceeded", "Ask the bank."),

    IDEM_001(
            "DU01",
            "The file is a duplicate",
            "To resend rejected payments, put only those in a file with a new message id."),
    IDEM_002("AM05", "The payment is a duplicate", "If it is a new payment, give it a new reference."),
    IDEM_003("AM05", "The payment may be a duplicate and is held for review", "Do not send it again."),
    IDEM_004("AM05", "The idempotency key came with another request", "Use a new key for each new request."),

    FIN_001("AM04", "The funds are not sufficient", "Fund the account and resend this payment."),
    FIN_002("AC06", "The account is blocked", "Ask the bank, or use another account."),
    FIN_003("AC04", "The account is closed", "Use another account."),
    FIN_004("AC01", "The account does not exist", "Mend it and resend this payment."),
    FIN_005("MS03", "Core banking refused the payment", "Ask the bank."),
    FIN_006("NARR", "The outcome of the posting is not known", "The bank will find out. Do not send it again."),
    FIN_007("NARR", "Core banking cannot be reached", "The bank will try again. Do not send it again.", true),
    FIN_008(
            "NARR",
            "No clearing channel is set up",
            "The bank will pay it when there is one. Do not send it again.",
            true),
    FIN_009("NARR", "Posting is paused", "The bank will resume it. Do not send it again.", true),
    FIN_010(
            "NARR",
            "The database was restored or failed over",
            "The bank must reconcile it before posting goes on.",
            true),
    FIN_011("MS03", "The payment came back from clearing", "Mend the cause before you send it again."),

    SYS_001("NARR", "A step or extension is not installed", "The file goes on when it is.", true),
    SYS_002("NARR", "A step failed", "The bank will try again.", true),
    SYS_003("NARR", "The configuration is missing or not valid", "The bank must mend it.", true),
    SYS_004("NARR", "The database cannot be used", "The bank will try again.", true),
    SYS_005("NARR", "The payment waits its turn", "Do not send it again.", true),
    SYS_006("MS03", "The bank did not carry it out", "Ask the bank before you send it again."),
    SYS_007("NARR", "The gateway is busy", "Send it again shortly, under the same key.", true),
    SYS_008("NARR", "A flow reached a limit", "The bank will review it. Do not send it again."),
    SYS_009("NARR", "A flow failed", "The bank will review it. Do not send it again."),
    SYS_010("NARR", "A service that a flow calls cannot be used", "The bank will try again.", true),
    SYS_011("NARR", "Payments wait in an aggregation", "Do not send them again.", true);

    private final String isoReason;
    private final String meaning;
    private final String advice;
    private final boolean retryable;

    ErrorCode(String isoReason, String meaning, String advice) {
        this(isoReason, meaning, advice, false);
    }

    ErrorCode(String isoReason, String meaning, String advice, boolean retryable) {
        this.isoReason = isoReason;
        this.meaning = meaning;
        this.advice = advice;
        this.retryable = retryable;
    }

    /** A stored name. One that only a newer release knows reads as {@link #SYS_002}, so this release keeps working. */
    public static ErrorCode named(String name) {
        try {
            return valueOf(name);
        } catch (IllegalArgumentException e) {
            return SYS_002;
        }
    }

    /** The code from ISO 20022's external status reason list. */
    public String isoReason() {
        return isoReason;
    }

    public String meaning() {
        return meaning;
    }

    /** What the reader should do. */
    public String advice() {
        return advice;
    }

    /** Whether the same work may succeed later with no change to the file. */
    public boolean retryable() {
        return retryable;
    }
}
