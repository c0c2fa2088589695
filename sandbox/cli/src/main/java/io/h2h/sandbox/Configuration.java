package io.h2h.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.sshd.OpenSshServer;
import io.h2h.sandbox.system.OpenSsh;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The sandbox's bank and partner, as the document that {@code h2h:config-apply} takes. */
public final class Configuration {
    static final String SINGLE_PAYMENTS = "singlePayments";
    private static final List<String> COMMON_CURRENCIES = List.of(
            ("AED AUD BHD BRL CAD CHF CNY CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR JPY KES KRW KWD MAD MXN MYR NGN NOK NZD "
                            + "PHP PLN QAR RON RUB SAR SEK SGD THB TRY TZS UGX USD XAF XOF ZAR")
                    .split(" ", -1));

    private static final String BULK = "BULK";
    private static final String INBOUND = "TRANSFORM_INBOUND";
    private static final String VALIDATION = "BUSINESS_VALIDATE";
    private static final List<String> DEFAULT_INTAKE =
            List.of("PGP_DECRYPT", "FILE_VALIDATE", INBOUND, VALIDATION, "IDEMPOTENCY_CHECK");

    private final ObjectNode document = Json.MAPPER.createObjectNode();
    private final ObjectNode bank = document.putObject("bank");
    private final ObjectNode partner = document.putArray("partners").addObject();
    private final Set<String> debitAccounts = new HashSet<>();

    public Configuration(SandboxKeys keys) throws IOException {
        bank.put("name", "Sandbox Bank").put("timeZone", SandboxBank.TIME_ZONE.getId());
        bank.putArray("bics").add(SandboxBank.BIC);
        bank.putArray("clearingCodes").add(SandboxBank.NIGERIAN_CLEARING_CODE);
        bank.putArray("ibanRanges")
                .addObject()
                .put("country", SandboxBank.COUNTRY)
                .put("bankCode", SandboxBank.BANK_CODE);
        bank.putArray("pgpKeys").addObject().put("key", "file:" + keys.bankSecret());
        COMMON_CURRENCIES.forEach(code -> settle(Currency.getInstance(code)));

        partner.put("id", SandboxBank.PARTNER_ID).put("name", SandboxBank.PARTNER_NAME);
        SandboxBank.DEBIT_ACCOUNTS.forEach(this::grant);
        partner.putArray("pgpKeys").add("file:" + keys.partnerPublic());
        addChannel("mailbox")
                .put("user", Node.MAILBOX_USER)
                .putArray("authorizedKeys")
                .add(OpenSsh.publicKey(keys.partnerSsh()));
        addHttpChannel(partner);
    }

    /** With limits that no benchmark meets. */
    public static void addHttpChannel(ObjectNode partner) {
        partner.withArrayProperty("channels")
                .addObject()
                .put("type", "http")
                .put("requestsPerSecond", 100_000)
                .put("maxRequests", 500);
    }

    /** Lets the partner debit an account; false if it already may. Another bank's IBAN becomes an account here. */
    public boolean grant(String account) {
        if (!debitAccounts.add(account)) {
            return false;
        }
        partner.withArrayProperty("debitAccounts").add(account);
        if (account.matches("[A-Z]{2}\\d{2}.+") && !SandboxBank.owns(account)) {
            bank.withObjectProperty("accountIds").put(account, account.substring(4));
        }
        return true;
    }

    /** Lets the bank pay a currency to other banks; false if it already does. */
    public boolean settle(Currency currency) {
        ObjectNode accounts = bank.withObjectProperty("settlementAccounts");
        boolean isNew = !accounts.has(currency.getCurrencyCode());
        accounts.put(currency.getCurrencyCode(), SandboxBank.settlementAccount(currency));
        return isNew;
    }

    /** A further channel of the partner, to put its settings in. */
    public ObjectNode addChannel(String type) {
        return partner.withArrayProperty("channels").addObject().put("type", type);
    }

    /** A further channel, on which the bank polls the partner's own server. */
    public ObjectNode addPolledChannel(OpenSshServer server) {
        ObjectNode settings = Json.MAPPER.valueToTree(server.channelSettings());
        return addChannel("sftp").setAll(settings);
    }

    /**
     * NACHA files name no debit account. A company identification that is a core account id picks that account, and any
     * other the first. Returns the reading step's settings.
     */
    public ObjectNode fundAchFiles() {
        ObjectNode settings = inboundSettings();
        ObjectNode accounts = settings.putObject("companyAccounts");
        SandboxBank.DEBIT_ACCOUNTS.forEach(account -> accounts.put(SandboxBank.accountId(account), account));
        accounts.put("*", SandboxBank.DEBIT_ACCOUNTS.get(0));
        return settings;
    }

    /** Those of the step that reads files, empty, to put them in. */
    public ObjectNode inboundSettings() {
        ObjectNode step = Json.MAPPER.createObjectNode();
        intake().set(DEFAULT_INTAKE.indexOf(INBOUND), step);
        return step.putObject(INBOUND);
    }

    public void allowDaysPast(long days) {
        ObjectNode validation = Json.MAPPER.createObjectNode();
        validation.putObject(VALIDATION).put("maxDaysPast", days);
        intake().set(DEFAULT_INTAKE.indexOf(VALIDATION), validation);
    }

    /** A further step, just before the duplicate check, to put its settings in. */
    public ObjectNode addIntakeStep(String code) {
        return intake().insertObject(intake().size() - 1).putObject(code);
    }

    public void postThrough(String provider) {
        postingSettings(steps()).put("provider", provider);
    }

    public void bookInBatches(int maxCredits) {
        bookInBatches(steps(), maxCredits);
    }

    /** Gives one channel a profile of its own, with batch booking. */
    public void bookInBatchesFrom(ObjectNode channel, int maxCredits) {
        // The usual profile must be the first.
        steps();
        channel.put("messageType", BULK);
        ObjectNode profile = partner.withArrayProperty("profiles").addObject().put("messageType", BULK);
        bookInBatches(profile.putObject("steps"), maxCredits);
    }

    /** The whole document, for any other change. */
    public ObjectNode document() {
        return document;
    }

    public void applyThrough(Console console) throws IOException {
        ObjectNode complete = document.deepCopy();
        ArrayNode profiles = complete.withArray("/partners/0/profiles");
        if (profiles.isEmpty()) {
            profiles.addObject().put(SINGLE_PAYMENTS, true);
        }
        apply(complete, console);
    }

    static void apply(JsonNode document, Console console) throws IOException {
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path file = scratch.path().resolve("sandbox.yaml");
            new YAMLMapper().writeValue(file.toFile(), document);
            console.output("h2h:config-apply", file.toString());
        }
    }

    private static void bookInBatches(ObjectNode steps, int maxCredits) {
        postingSettings(steps).put("batchBooking", "preferred").put("maxCredits", maxCredits);
    }

    private static ObjectNode postingSettings(ObjectNode steps) {
        ArrayNode posting = steps.putArray("posting");
        ObjectNode settings = posting.addObject().putObject("FINACLE_POST");
        posting.add("EMIT_AUDIT");
        return settings;
    }

    private ArrayNode intake() {
        ArrayNode intake = steps().withArrayProperty("intake");
        if (intake.isEmpty()) {
            DEFAULT_INTAKE.forEach(intake::add);
        }
        return intake;
    }

    private ObjectNode steps() {
        ArrayNode profiles = partner.withArrayProperty("profiles");
        return (profiles.isEmpty() ? profiles.addObject().put(SINGLE_PAYMENTS, true) : (ObjectNode) profiles.get(0))
                .withObjectProperty("steps");
    }
}
