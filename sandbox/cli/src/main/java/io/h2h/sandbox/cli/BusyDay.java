package io.h2h.sandbox.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.WebUser;
import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.GeneratedPayments.References;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Folders;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills a sandbox with a bank's morning, all of it sent as partners would: more partners, files, and work for people. */
final class BusyDay {

    private static final Duration LIMIT = Duration.ofMinutes(3);
    private static final String HOLD_ABOVE = "100000";

    private record Company(String id, String name, int account, String keyLife) {
        String iban() {
            return SandboxBank.iban(account);
        }
    }

    private static final Company FREIGHT = new Company("NORDFRACHT", "Nordfracht Logistik GmbH", 2001, "2y");
    private static final Company CLINICS = new Company("CLINIVIA", "Clinivia Kliniken AG", 2002, "19d");
    private static final Company INSURER = new Company("ALBIS", "Albis Versicherung SE", 2003, "1y");

    private final Sandbox sandbox;
    private final Console console;
    private final Keyring keyring;
    private final String bankKey;
    private final Map<Company, String> keys = new HashMap<>();
    private final LocalDate today = SandboxBank.today();
    private int serial;

    private BusyDay(Sandbox sandbox, Keyring keyring) throws IOException {
        this.sandbox = sandbox;
        this.keyring = keyring;
        console = sandbox.runningNode().console();
        bankKey = keyring.importKey(sandbox.keys().bankPublic());
    }

    static void fill(Sandbox sandbox) throws IOException {
        try (Keyring keyring = new Keyring()) {
            BusyDay day = new BusyDay(sandbox, keyring);
            Terminal.progress("Adding three partners, their files, and some work for operators");
            day.enrol();
            day.sendFiles();
            day.leaveWork();
        }
    }

    private void enrol() throws IOException {
        Configuration configuration = new Configuration(sandbox.keys());
        ArrayNode partners = configuration.document().removeAll().putArray("partners");
        for (Company company : List.of(FREIGHT, CLINICS, INSURER)) {
            String key = keyring.generate(company.name(), Keyring.KeyType.CURVE25519);
            keys.put(company, key);
            keyring.gpg("--quick-set-expire", key, company.keyLife()).output();
            Path publicKey = folder(company, "keys").resolve("public.asc");
            keyring.exportPublic(key, publicKey);
            ObjectNode partner = partners.addObject().put("id", company.id()).put("name", company.name());
            partner.putArray("debitAccounts").add(company.iban());
            partner.putArray("pgpKeys").add("file:" + publicKey);
            partner.putArray("channels")
                    .addObject()
                    .put("type", "directory")
                    .put("inbox", folder(company, "inbox").toString())
                    .put("outbox", folder(company, "outbox").toString());
            ArrayNode rules = partner.putArray("profiles").addObject().putArray("rules");
            rules.addObject()
                    .put("field", "amount")
                    .put("max", HOLD_ABOVE)
                    .put("currency", "EUR")
                    .put("action", "hold");
        }
        configuration.applyThrough(console);
    }

    private void sendFiles() throws IOException {
        send(CLINICS, "salaries", PaymentFile.XLSX, run(CLINICS, "SAL", 1240, today));
        send(INSURER, "claims", PaymentFile.CSV, run(INSURER, "CLAIM", 860, today));
        send(INSURER, "commissions", PaymentFile.JSON, run(INSURER, "COM", 135, today));
        List<PaymentOrder> suppliers = run(FREIGHT, "INV", 420, today);
        suppliers.set(7, suppliers.get(7).withAmount(new BigDecimal("248500.00")));
        suppliers.set(58, suppliers.get(58).withAmount(new BigDecimal("131072.40")));
        suppliers.set(301, suppliers.get(301).withAmount(new BigDecimal("412900.00")));
        send(FREIGHT, "suppliers", PaymentFile.CSV, suppliers);
        send(CLINICS, "rents", PaymentFile.CSV, run(CLINICS, "RENT", 96, today.plusDays(7)));
        List<PaymentOrder> expenses = run(FREIGHT, "EXP", 64, today);
        send(FREIGHT, "expenses", PaymentFile.CSV, expenses);
        awaitRest();
        send(FREIGHT, "expenses-again", PaymentFile.CSV, expenses);
        sandbox.simulator().behave(Map.of("dropAfterPosting", 1));
        send(INSURER, "urgent-claims", PaymentFile.JSON, run(INSURER, "URG", 6, today));
        awaitRest();
    }

    private void leaveWork() throws IOException {
        WebUser operator = new WebUser(sandbox, "operator");
        String held = console.json("h2h:holds").path(0).path("paymentId").asText();
        operator.post(
                "review/propose",
                Map.of("id", held, "decision", "RELEASE", "reason", "Confirmed by phone with their treasurer"));
        String yaml =
                console.output("h2h:config-export", FREIGHT.id()).replaceFirst("(max: \\D?)" + HOLD_ABOVE, "$1250000");
        operator.post(
                "configuration/edit", Map.of("yaml", yaml, "reason", "Raise Nordfracht's review threshold, as agreed"));
    }

    private List<PaymentOrder> run(Company company, String prefix, int count, LocalDate valueDate) {
        List<PaymentOrder> payments = new ArrayList<>();
        for (PaymentOrder drawn : new GeneratedPayments(count, count, 1.5, 30, References.ASCENDING, valueDate)) {
            payments.add(new PaymentOrder(
                    prefix + "-" + today.getYear() + "-" + (10_001 + payments.size()),
                    company.iban(),
                    drawn.creditAccount(),
                    drawn.creditBank(),
                    drawn.beneficiaryName(),
                    drawn.amount().min(new BigDecimal(HOLD_ABOVE)),
                    "EUR",
                    valueDate,
                    drawn.narrative()));
        }
        return payments;
    }

    private void send(Company company, String purpose, PaymentFile format, List<PaymentOrder> payments)
            throws IOException {
        Path plain = folder(company, "sent").resolve(purpose + "-" + today + "." + format.extension());
        Path sealed = plain.resolveSibling(plain.getFileName() + ".pgp");
        format.write(plain, company.id() + "-" + ++serial, payments);
        keyring.seal(plain, sealed, requireNonNull(keys.get(company)), bankKey);
        Files.move(sealed, folder(company, "inbox").resolve(sealed.getFileName()));
    }

    private void awaitRest() throws IOException {
        boolean resting = Waiting.within(LIMIT, () -> {
            int answered = 0;
            for (Company company : keys.keySet()) {
                answered += (int) Folders.list(folder(company, "outbox")).stream()
                        .filter(report -> report.getFileName().toString().contains(".final."))
                        .count();
            }
            return answered >= serial;
        });
        if (!resting) {
            throw new IOException("Not all of the demo's files were answered");
        }
    }

    private Path folder(Company company, String name) throws IOException {
        return Files.createDirectories(
                sandbox.folder().resolve("partners").resolve(company.id()).resolve(name));
    }
}
