import generated.*;
import jakarta.xml.ws.BindingProvider;
import jakarta.xml.ws.handler.MessageContext;
import java.math.BigDecimal;
import java.net.URL;
import java.util.*;
import java.util.function.BiFunction;
import javax.xml.datatype.DatatypeFactory;

/** What a partner would write against the generated classes. It returns what it saw. */
public class PartnerProgram implements BiFunction<URL, byte[], List<String>> {
    @Override
    public List<String> apply(URL wsdl, byte[] content) {
        Payments bank = new PaymentsService(wsdl).getPaymentsPort();
        Map<String, Object> context = ((BindingProvider) bank).getRequestContext();
        context.put("schema-validation-enabled", true);
        context.put(MessageContext.HTTP_REQUEST_HEADERS, new HashMap<>(Map.of("Authorization", List.of("Bearer ACME"))));
        List<String> seen = new ArrayList<>();
        try {
            Receipt receipt = bank.submitFile("Löhne <&>.csv.pgp", "key-1", content);
            seen.add(receipt.getName());
            FileStatus file = bank.getFileStatus(receipt.getId());
            seen.add(file.getStatus() + " " + file.getCount().get(0).getPayments());

            NewPayment payment = new NewPayment();
            payment.setReference("INV-1");
            payment.setDebitAccount("DE02100100100006820101");
            payment.setCreditAccount("DE89370400440532013000");
            payment.setAmount(new BigDecimal("10.50"));
            payment.setCurrency("EUR");
            payment.setValueDate(DatatypeFactory.newDefaultInstance().newXMLGregorianCalendar("2027-01-04+01:00"));
            PaymentStatus outcome = bank.submitPayment("key-2", payment);
            seen.add(outcome.getStatus() + " " + outcome.getAmount() + " " + outcome.getValueDate());
            seen.add(bank.getPaymentStatus(outcome.getId()).getReason().getIsoReason());
            PaymentPage page = bank.listPayments(receipt.getId(), null, 1);
            seen.add(page.getPayment().get(0).getReference() + " " + page.getNext());
            bank.getFileStatus("NONE");
        } catch (Refusal refusal) {
            seen.add(refusal.getFaultInfo().getReason().getCode());
        }
        return seen;
    }
}
