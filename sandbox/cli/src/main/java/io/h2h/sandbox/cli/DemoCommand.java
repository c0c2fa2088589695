package io.h2h.sandbox.cli;

import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.payments.DemoPayroll;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Start a sandbox, send FILE or a generated payroll over SFTP, show the outcome, stop.")
final class DemoCommand implements Callable<Integer> {
    private static final int MAX_ACCOUNTS_NAMED = 10;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A plain payment file of your own.")
    @Nullable
    Path file;

    @Override
    public Integer call() throws IOException {
        Path own = file == null ? null : Inputs.file(file);
        Distribution distribution = Distribution.current();
        try (ScratchFolder scratch = ScratchFolder.create();
                Sandbox sandbox = Sandbox.prepare(
                        scratch.path().resolve("sandbox"), SandboxOptions.DEFAULTS, Terminal::progress)) {
            sandbox.start(distribution);
            Path plain = own == null ? payroll(scratch.path()) : own;
            Console console = sandbox.runningNode().console();
            DryRun contents = DryRun.of(console, plain, scratch.path().resolve("check.json"));
            if (own != null) {
                Configuration configuration = new Configuration(sandbox.keys());
                configuration.fundAchFiles();
                makeRoomFor(contents, configuration).applyThrough(console);
            }
            Path report = scratch.path().resolve("report.xml");
            String fileId =
                    SendCommand.send(sandbox, plain, report, Duration.ofSeconds(SendCommand.DEFAULT_TIMEOUT_SECONDS));
            DemoOutcome outcome = new DemoOutcome(
                    fileId, LedgerEntry.readAll(sandbox.simulator().ledger()));
            outcome.read(report, contents).forEach(Terminal::result);
            Terminal.progress("Stopping and deleting the sandbox; for one that stays: h2h sandbox start --dir DIR");
        }
        return 0;
    }

    private static Path payroll(Path folder) throws IOException {
        Path payroll = folder.resolve("payroll.xml");
        List<PaymentOrder> rows = DemoPayroll.on(SandboxBank.today());
        PaymentFile.PAIN001.write(payroll, "PAYROLL-" + SandboxBank.today(), rows);
        Terminal.progress("Wrote a payroll of " + rows.size() + " payments as pain.001, a few of them wrong");
        return payroll;
    }

    /** Someone else's file names accounts and dates that the sandbox's partner has no right to. */
    private static Configuration makeRoomFor(DryRun contents, Configuration configuration) throws IOException {
        Map<String, Currency> currencies = Currency.getAvailableCurrencies().stream()
                .filter(currency -> currency.getDefaultFractionDigits() >= 0)
                .collect(Collectors.toMap(Currency::getCurrencyCode, currency -> currency));
        List<String> granted = new ArrayList<>();
        LocalDate today = SandboxBank.today();
        LocalDate oldest = today;
        try (MappingIterator<DryRun.Payment> payments = contents.payments()) {
            while (payments.hasNextValue()) {
                DryRun.Payment payment = payments.nextValue();
                if (payment.debitAccount().matches("[A-Z0-9]{1,34}") && configuration.grant(payment.debitAccount())) {
                    granted.add(payment.debitAccount());
                }
                Currency currency = currencies.get(payment.currency());
                if (currency != null && configuration.settle(currency)) {
                    Terminal.result("For this demo, the bank gets a settlement account in " + currency + ".");
                }
                String date = payment.valueDate();
                if (date != null
                        && date.matches("(19[7-9]|2\\d\\d)\\d-.*")
                        && LocalDate.parse(date).isBefore(oldest)) {
                    oldest = LocalDate.parse(date);
                }
            }
        }
        if (!granted.isEmpty()) {
            Terminal.result("For this demo, partner " + SandboxBank.PARTNER_ID
                    + " is granted the file's debit accounts: "
                    + String.join(", ", granted.subList(0, Math.min(granted.size(), MAX_ACCOUNTS_NAMED)))
                    + (granted.size() > MAX_ACCOUNTS_NAMED
                            ? " and " + (granted.size() - MAX_ACCOUNTS_NAMED) + " more."
                            : "."));
        }
        if (oldest.isBefore(today)) {
            // One more, in case midnight passes.
            configuration.allowDaysPast(ChronoUnit.DAYS.between(oldest, today) + 1);
            Terminal.result("For this demo, past value dates back to " + oldest + " are allowed.");
        }
        return configuration;
    }
}
