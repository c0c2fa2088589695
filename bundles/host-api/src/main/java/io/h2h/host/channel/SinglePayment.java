package io.h2h.host.channel;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One payment as a partner's program submits it. Only its form is checked here; the profile's steps judge it.
 *
 * @param valueDate null for the day of receipt
 */
public record SinglePayment(
        String reference,
        String debitAccount,
        Party creditor,
        BigDecimal amount,
        String currency,
        @Nullable LocalDate valueDate,
        String narrative) {
    /** The largest message that holds one payment. */
    public static final int MAX_BYTES = 16_384;

    private static final List<String> FIELDS = List.of(
            "reference",
            "debitAccount",
            "creditAccount",
            "creditBank",
            "beneficiaryName",
            "amount",
            "currency",
            "valueDate",
            "narrative");
    private static final Pattern AMOUNT = Pattern.compile("[0-9]{1,18}(\\.[0-9]{1,18})?");
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    /** From named texts. A fault is {@code FILE_001}, with the field and the value. */
    public static SinglePayment of(Map<String, String> fields) {
        for (String name : fields.keySet()) {
            if (!FIELDS.contains(name)) {
                throw fault("There is no field " + Problem.quote(name) + "; the fields are " + FIELDS + ".");
            }
        }
        String amount = required(fields, "amount");
        if (!AMOUNT.matcher(amount).matches()) {
            throw fault("amount " + Problem.quote(amount) + " must be written as 1234.50.");
        }
        return new SinglePayment(
                optional(fields, "reference"),
                required(fields, "debitAccount"),
                new Party(
                        optional(fields, "beneficiaryName"),
                        required(fields, "creditAccount"),
                        optional(fields, "creditBank"),
                        ""),
                new BigDecimal(amount),
                required(fields, "currency").toUpperCase(Locale.ROOT),
                date(optional(fields, "valueDate")),
                optional(fields, "narrative"));
    }

    /** From one JSON object of texts. The amount may be a number, and keeps its digits. */
    public static SinglePayment fromJson(byte[] json) {
        if (json.length > MAX_BYTES) {
            throw new GatewayException(ErrorCode.FILE_005, "A payment may have up to " + MAX_BYTES + " bytes.");
        }
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw fault("A payment is one JSON object.");
            }
            Map<String, String> fields = new HashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (value == JsonToken.VALUE_STRING || (value.isNumeric() && name.equals("amount"))) {
                    fields.put(name, parser.getText());
                } else if (value != JsonToken.VALUE_NULL) {
                    throw fault("The field " + Problem.quote(name) + " must be a text in quotes.");
                }
            }
            if (parser.nextToken() != null) {
                throw fault("Something follows the payment.");
            }
            return of(fields);
        } catch (JacksonException | CharConversionException e) {
            String cause = e instanceof JacksonException syntax ? syntax.getOriginalMessage() : e.getMessage();
            throw fault("The payment is not valid JSON: " + cause);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What {@link #of} takes back. */
    public Map<String, String> fields() {
        List<String> values = List.of(
                reference,
                debitAccount,
                creditor.account(),
                creditor.bank(),
                creditor.name(),
                amount.toPlainString(),
                currency,
                valueDate == null ? "" : valueDate.toString(),
                narrative);
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            fields.put(FIELDS.get(i), values.get(i));
        }
        return fields;
    }

    public Payment toPayment(LocalDate receivedOn) {
        return new Payment(
                0,
                "",
                "",
                reference,
                new Party("", debitAccount, "", ""),
                creditor,
                amount,
                currency,
                valueDate == null ? receivedOn : valueDate,
                narrative,
                Map.of());
    }

    /** Safe to log. */
    @Override
    public String toString() {
        return "SinglePayment[" + creditor + "]";
    }

    private static @Nullable LocalDate date(String text) {
        try {
            return text.isEmpty() ? null : LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw fault("valueDate " + Problem.quote(text) + " must be a date written as 2027-01-31.");
        }
    }

    private static String optional(Map<String, String> fields, String name) {
        return fields.getOrDefault(name, "").strip();
    }

    private static String required(Map<String, String> fields, String name) {
        String value = optional(fields, name);
        if (value.isEmpty()) {
            throw fault(name + " is missing.");
        }
        return value;
    }

    private static GatewayException fault(String sentence) {
        return new GatewayException(ErrorCode.FILE_001, sentence);
    }
}
