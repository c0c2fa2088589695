package io.h2h.sandbox.payments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.StreamSupport;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedPaymentsTest {
    private static final LocalDate DAY = LocalDate.of(2027, 1, 4);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(GeneratedPayments.References.class)
    void aSeedGivesTheSamePaymentsWithUniqueReferencesAndAFewWrongIbans(GeneratedPayments.References references) {
        GeneratedPayments payments = new GeneratedPayments(7, 5000, 1, references, DAY);
        List<PaymentOrder> all =
                StreamSupport.stream(payments.spliterator(), false).toList();
        List<String> ids = all.stream().map(PaymentOrder::reference).toList();

        assertThat(StreamSupport.stream(payments.spliterator(), false).toList()).isEqualTo(all);
        assertThat(new HashSet<>(ids)).hasSize(5000);
        assertThat(ids.equals(ids.stream().sorted().toList()))
                .isEqualTo(references == GeneratedPayments.References.ASCENDING);
        assertThat(all.stream()
                        .filter(payment -> !Ibans.hasRightCheckDigits(payment.creditAccount()))
                        .count())
                .isBetween(25L, 80L);
    }

    @Test
    void checkDigitsAreThoseOfAKnownIban() {
        assertThat(Ibans.of("GB", "WEST12345698765432")).isEqualTo("GB82WEST12345698765432");
    }

    @Test
    void csvHasABankColumnOnlyForLocalAccounts() throws IOException {
        PaymentOrder payment =
                new PaymentOrder("R", "1", "0010", "058", "Eze, Ada", new BigDecimal("5.00"), "NGN", DAY, "");
        Path file = folder.resolve("payments.csv");

        PaymentFile.CSV.write(file, "", List.of(payment));
        assertThat(Files.readAllLines(file)).last().isEqualTo("R,1,0010,\"Eze, Ada\",5.00,NGN,2027-01-04,,058");

        PaymentFile.CSV.write(file, "", DemoPayroll.on(DAY));
        assertThat(Files.readAllLines(file))
                .first()
                .isEqualTo(
                        "reference,debit_account,credit_account,beneficiary_name,amount,currency,value_date,narrative");
    }

    @Test
    void pain001FitsItsSchema() throws Exception {
        Path xsd = Path.of(System.getProperty("h2h.corpus", ""), "xsd", "pain.001.001.03.xsd");
        assumeTrue(Files.exists(xsd));
        List<PaymentOrder> payments = new ArrayList<>(DemoPayroll.on(DAY));
        new GeneratedPayments(1, 300, 5, GeneratedPayments.References.RANDOM, DAY).forEach(payments::add);
        payments.add(payments.get(0).withCreditor("0123456789", "058"));
        Path file = folder.resolve("payments.xml");

        PaymentFile.PAIN001.write(file, "M", payments);

        SchemaFactory.newDefaultInstance()
                .newSchema(xsd.toFile())
                .newValidator()
                .validate(new StreamSource(file.toFile()));
        assertThat(Files.readString(file)).contains("<NbOfTxs>" + payments.size() + "</NbOfTxs>");
    }
}
