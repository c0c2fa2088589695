package io.h2h.finacle;

import io.h2h.api.Payment;
import io.h2h.api.banking.Posting;
import io.h2h.testkit.SamplePayments;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;

final class Fixtures {
    static final String DEBIT = "0006820101";
    static final String CREDIT = "0532013000";
    static final String IDENTIFIER =
            "<TrnIdentifier><TrnDt>2027-01-04T00:00:00.000</TrnDt><TrnId>  M4</TrnId></TrnIdentifier>";
    static final String POSTED = transferBody(IDENTIFIER, "");

    private Fixtures() {}

    /** The settings are {@code key=value} lines. */
    static Map<String, Object> properties(String... settings) {
        Map<String, Object> properties = new HashMap<>();
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            properties.put(parts[0], parts[1]);
        }
        return properties;
    }

    static Finacle finacle(String scheme, int port, String... settings) {
        Map<String, Object> properties = properties(settings);
        properties.putIfAbsent("url", scheme + "://127.0.0.1:" + port + "/FISERVLET/fihttp");
        return new Finacle(
                FinacleConfig.read(properties), Clock.fixed(Instant.parse("2027-01-04T09:30:00Z"), ZoneOffset.UTC));
    }

    static Posting posting(String id) {
        return posting(id, "10.5", "EUR", "Salary");
    }

    static Posting posting(String id, String amount, String currency, String narrative) {
        Payment payment = new Payment(
                2,
                "",
                "",
                "REF-1",
                SamplePayments.DEBTOR,
                SamplePayments.CREDITOR,
                new BigDecimal(amount),
                currency,
                LocalDate.of(2027, 1, 4),
                narrative,
                Map.of());
        return new Posting(id, DEBIT, CREDIT, payment);
    }

    static String reply(String uuid, String status, String body) {
        return "<FIXML xmlns=\"http://www.finacle.com/fixml\"><Header><ResponseHeader><RequestMessageKey><RequestUUID>"
                + uuid + "</RequestUUID></RequestMessageKey><UBUSTransaction><Id>null</Id><Status>null</Status>"
                + "</UBUSTransaction><HostTransaction><Id/><Status>" + status + "</Status></HostTransaction>"
                + "</ResponseHeader></Header><Body>" + body + "</Body></FIXML>";
    }

    static String transferBody(String result, String customData) {
        return "<XferTrnAddResponse><XferTrnAddRs>" + result + "</XferTrnAddRs><XferTrnAdd_CustomData>" + customData
                + "</XferTrnAdd_CustomData></XferTrnAddResponse>";
    }

    static String errorBody(String... codes) {
        StringBuilder details = new StringBuilder();
        for (String code : codes) {
            details.append(
                    "<ErrorDetail><ErrorCode>" + code
                            + "</ErrorCode><ErrorDesc>Refused</ErrorDesc><ErrorSource/><ErrorType>BE</ErrorType></ErrorDetail>");
        }
        return "<Error><FIBusinessException>" + details + "</FIBusinessException></Error>";
    }
}
