package io.h2h.nacha;

/** A place in a record, by the positions that NACHA's rules give: counted from 1, both ends included. */
record Field(String name, int first, int last) {
    static final Field DESTINATION = new Field("immediate destination", 5, 13);
    static final Field FILE_IDENTITY = new Field("origin, date, time and modifier", 14, 34);
    static final Field RECORD_SIZE = new Field("record size", 35, 37);

    static final Field SERVICE_CLASS = new Field("service class", 2, 4);
    static final Field COMPANY_NAME = new Field("company name", 5, 20);
    static final Field COMPANY_ID = new Field("company identification", 41, 50);
    static final Field ENTRY_CLASS = new Field("standard entry class", 51, 53);
    static final Field DESCRIPTION = new Field("company entry description", 54, 63);
    static final Field EFFECTIVE_DATE = new Field("effective entry date", 70, 75);
    static final Field ORIGINATING_BANK = new Field("originating DFI", 80, 87);
    static final Field BATCH_NUMBER = new Field("batch number", 88, 94);

    static final Field TRANSACTION_CODE = new Field("transaction code", 2, 3);
    static final Field RECEIVING_BANK = new Field("receiving DFI", 4, 11);
    static final Field ROUTING_NUMBER = new Field("routing number", 4, 12);
    static final Field ACCOUNT = new Field("account number", 13, 29);
    static final Field AMOUNT = new Field("amount", 30, 39);
    static final Field IDENTIFICATION = new Field("identification number", 40, 54);
    static final Field RECEIVER = new Field("receiver's name", 55, 76);
    static final Field HAS_ADDENDA = new Field("addenda record indicator", 79, 79);
    static final Field TRACE = new Field("trace number", 80, 94);
    static final Field CTX_ADDENDA = new Field("number of addenda", 55, 58);
    static final Field CTX_RECEIVER = new Field("receiver's name", 59, 74);
    static final Field CIE_RECEIVER = new Field("receiver's name", 40, 54);
    static final Field CIE_IDENTIFICATION = new Field("identification number", 55, 76);

    static final Field ADDENDA_TYPE = new Field("addenda type", 2, 3);
    static final Field REMITTANCE = new Field("payment related information", 4, 83);

    static final Field CONTROL_COMPANY_ID = new Field("company identification", 45, 54);
    static final Field BATCH_COUNT = new Field("batch count", 2, 7);
    static final Field BLOCK_COUNT = new Field("block count", 8, 13);

    String describe() {
        return first == last ? name + " (position " + first + ")" : name + " (positions " + first + "-" + last + ")";
    }
}
