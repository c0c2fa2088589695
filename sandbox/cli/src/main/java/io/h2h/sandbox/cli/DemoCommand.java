package io.h2h.sandbox.cli;

import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.WebUser;
import io.h2h.sandbox.payments.DemoPayroll;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Folders;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Start a sandbox, send FILE or a generated payroll over SFTP, show the outcome, stop.")
final class DemoCommand implements Callable<Integer> {
    private static final int MAX_ACCOUNTS_NAMED = 10;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "A plain payment file of your own.")
    @Nullable
    Path file;

    @Option(
            names = "--keep",
            description = "Add more partners and files, and leave the sandbox and its web console running.")
    boolean keep;

    @Override
    public Integer call() throws IOException {
        Path own = file == null ? null : Inputs.file(file);
        Distribution distribution = Distribution.current();
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path folder = keep
                    ? Files.createTempDirectory("h2h-demo-")
                    : scratch.path().resolve("sandbox");
            Sandbox sandbox = Sandbox.prepare(folder, SandboxOptions.DEFAULTS, Terminal::progress);
            boolean kept = false;
            try {
                sandbox.start(distribution);
                pay(sandbox, own, scratch.path());
                if (keep) {
                    BusyDay.fill(sandbox);
                    invite(sandbox);
                    kept = true;
                } else {
                    Terminal.progress("Stopping and deleting the sandbox; for one that stays: h2h demo --keep");
                }
            } finally {
                if (!kept) {
                    sandbox.close();
                    Folders.delete(folder);
                }
            }
        }
        return 0;
    }

    private static void pay(Sandbox sandbox, @Nullable Path own, Path scratch) throws IOException {
        Path plain = own == null ? payroll(scratch) : own;
        Console console = sandbox.runningNode().console();
        DryRun contents = DryRun.of(console, plain, scratch.resolve("check.json"));
        if (own != null) {
            Configuration configuration = new Configuration(sandbox.keys());
            configuration.fundAchFiles();
            makeRoomFor(contents, configuration).applyThrough(console);
        }
        Path report = scratch.resolve("report.xml");
        String fileId =
                SendCommand.send(sandbox, plain, report, Duration.ofSeconds(SendCommand.DEFAULT_TIMEOUT_SECONDS));
        DemoOutcome outcome =
                new DemoOutcome(fileId, LedgerEntry.readAll(sandbox.simulator().ledger()));
        outcome.read(report, contents).forEach(Terminal::result);
    }

    private static void invite(Sandbox sandbox) throws IOException {
        Terminal.result("\nThe web console: " + WebUser.addressOf(sandbox));
        List<List<String>> logins = new ArrayList<>(List.of(List.of("User", "Password", "Role")));
        sandbox.logins().forEach(login -> logins.add(List.of(login.user(), login.password(), login.role())));
        Terminal.table(logins, Set.of()).forEach(Terminal::result);
        Terminal.result("Log in as approver: operator has proposed a release and drafted a change.");
        Terminal.result("To stop it: h2h sandbox stop --dir " + sandbox.folder());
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
