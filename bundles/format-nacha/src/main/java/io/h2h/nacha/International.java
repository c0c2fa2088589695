package io.h2h.nacha;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads IAT entries, whose parties stand in seven addenda of fixed order. */
final class International {
    private static final int FIRST_TYPE = 10;
    private static final int REQUIRED_ADDENDA = 7;
    private static final int REMITTANCE_TYPE = 17;
    private static final int CORRESPONDENT_TYPE = 18;

    private static final Field EXCHANGE = new Field("foreign exchange indicator", 21, 22);
    private static final Field CURRENCIES = new Field("originating and destination currency", 64, 69);
    private static final Field ACCOUNT = new Field("receiver's account number", 40, 74);
    private static final Field PURPOSE = new Field("transaction type", 4, 6);
    private static final Field RECEIVER = new Field("receiver's name", 47, 81);
    private static final Field FIRST_TEXT = new Field("name or city", 4, 38);
    private static final Field SECOND_TEXT = new Field("street or country", 39, 73);
    private static final Field BANK_ID = new Field("DFI identification", 41, 74);
    private static final Field BANK_COUNTRY = new Field("DFI branch country", 75, 77);
    private static final Field RECEIVER_ID = new Field("receiver's identification number", 4, 18);
    private static final Field RECEIVER_STREET = new Field("receiver's street", 19, 53);

    private International() {}

    /** Null for a batch that is in dollars at both ends. */
    static @Nullable Problem conversion(AchRecord batchHeader) {
        if (!batchHeader.get(EXCHANGE).equals("FF")) {
            return batchHeader.problem(ErrorCode.VAL_015, EXCHANGE, "asks for a currency conversion; only FF is paid");
        }
        return batchHeader.get(CURRENCIES).equals("USDUSD")
                ? null
                : batchHeader.problem(
                        ErrorCode.VAL_015, CURRENCIES, "must both be USD; no currency conversion is carried out");
    }

    static Transfer read(Entry entry, Party company) {
        Map<String, String> details = new HashMap<>();
        String account = entry.detail().get(ACCOUNT);
        Problem problem = disorder(entry);
        if (problem != null) {
            return new Transfer("", company, new Party("", account, "", ""), "", details, problem);
        }
        List<AchRecord> addenda = entry.addenda();
        AchRecord originator = addenda.get(1);
        AchRecord bank = addenda.get(4);
        AchRecord receiver = addenda.get(5);
        details.put("purpose", addenda.get(0).get(PURPOSE));
        details.put("creditorBankName", bank.get(FIRST_TEXT));
        details.put("creditorBankAddress", bank.get(BANK_COUNTRY));
        StringBuilder remittance = new StringBuilder();
        int correspondents = 0;
        for (AchRecord record : addenda.subList(REQUIRED_ADDENDA, addenda.size())) {
            if (record.number(Field.ADDENDA_TYPE) == REMITTANCE_TYPE) {
                remittance.append(record.raw(Field.REMITTANCE));
            } else {
                details.put("intermediaryAgent" + ++correspondents, record.get(BANK_ID));
            }
        }
        return new Transfer(
                receiver.get(RECEIVER_ID),
                new Party(
                        originator.get(FIRST_TEXT),
                        company.account(),
                        "",
                        address(originator.get(SECOND_TEXT), addenda.get(2))),
                new Party(
                        addenda.get(0).get(RECEIVER),
                        account,
                        bank.get(BANK_ID),
                        address(receiver.get(RECEIVER_STREET), addenda.get(6))),
                remittance.toString().strip(),
                details,
                null);
    }

    private static @Nullable Problem disorder(Entry entry) {
        List<AchRecord> addenda = entry.addenda();
        for (int i = 0; i < addenda.size(); i++) {
            long type = addenda.get(i).number(Field.ADDENDA_TYPE);
            boolean fits = i < REQUIRED_ADDENDA
                    ? type == FIRST_TYPE + i
                    : type == REMITTANCE_TYPE || type == CORRESPONDENT_TYPE;
            if (!fits) {
                return addenda.get(i)
                        .problem(
                                ErrorCode.VAL_013,
                                Field.ADDENDA_TYPE,
                                "is out of place; an IAT entry has 10 to 16 in order, then any 17 and 18");
            }
        }
        return addenda.size() < REQUIRED_ADDENDA
                ? Problem.atLine(
                        entry.detail().line(),
                        ErrorCode.VAL_001,
                        "the IAT entry lacks its addenda of type " + (FIRST_TYPE + addenda.size()) + ".")
                : null;
    }

    /** A place is written {@code City*State\}, then {@code Country*Postcode\}. */
    private static String address(String street, AchRecord place) {
        String city = place.get(FIRST_TEXT) + ", " + place.get(SECOND_TEXT);
        return street + ", " + city.replace('*', ' ').replace("\\", "");
    }
}
