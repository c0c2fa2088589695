package io.h2h.sandbox.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code h2h} command. Results go to standard output and progress to standard error. */
@Command(
        name = "h2h",
        description = "Runs the gateway on this machine, with a database, a core banking simulator and a partner.",
        subcommands = {
            DemoCommand.class,
            SandboxCommand.class,
            ConsoleCommand.class,
            SendCommand.class,
            CheckCommand.class,
            BenchCommand.class,
            SoakCommand.class,
            ChaosCommand.class
        })
public final class Main {
    /** Apart from 1, which is a verdict. */
    static final int FAILED = 2;

    private static final long CLEAN_UP_LIMIT_SECONDS = 120;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        Thread command = Thread.currentThread();
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> unwind(command, finished)));
        int status;
        try {
            status = commandLine().execute(arguments);
        } finally {
            finished.countDown();
        }
        // After a signal, the exit status is the signal's.
        if (!command.isInterrupted()) {
            System.exit(status);
        }
    }

    static CommandLine commandLine() {
        CommandLine commands = new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, parsed) -> report(failure));
        Objects.requireNonNull(commands.getSubcommands().get("console")).setStopAtPositional(true);
        return commands;
    }

    /** On Ctrl-C, lets the command close what it has opened. */
    private static void unwind(Thread command, CountDownLatch finished) {
        if (finished.getCount() == 0) {
            return;
        }
        command.interrupt();
        try {
            if (!finished.await(CLEAN_UP_LIMIT_SECONDS, TimeUnit.SECONDS)) {
                Terminal.progress("h2h: gave up cleaning up");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static int report(Exception failure) {
        if (Thread.currentThread().isInterrupted()) {
            Terminal.progress("h2h: interrupted");
        } else if (failure instanceof NoSuchFileException) {
            Terminal.progress("h2h: " + failure.getMessage() + " does not exist");
        } else if (failure instanceof AccessDeniedException) {
            Terminal.progress("h2h: no permission for " + failure.getMessage());
        } else if (failure instanceof IOException || failure instanceof IllegalArgumentException) {
            Terminal.progress("h2h: " + failure.getMessage());
        } else {
            failure.printStackTrace(System.err);
        }
        return FAILED;
    }
}
