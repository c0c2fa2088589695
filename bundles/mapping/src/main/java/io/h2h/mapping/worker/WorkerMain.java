package io.h2h.mapping.worker;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers requests on its standard input until that ends, as it does when the gateway dies.
 *
 * <p>A request is {@code COMPILE, engine, source} or {@code APPLY, program, milliseconds, variables, input...}.
 * Programs are numbered in the order in which they compiled. An answer is {@code DONE, result...}, or {@code FAILED}
 * or {@code ENDED} with the input's index and the cause.
 */
public final class WorkerMain {
    public static final String COMPILE = "compile";
    public static final String APPLY = "apply";
    public static final String DONE = "done";
    public static final String FAILED = "failed";
    /** A failure after which the worker is gone. */
    public static final String ENDED = "ended";

    public static final int HEAP_MIB = 128;

    private static final Duration COMPILE_LIMIT = Duration.ofSeconds(20);
    private static final int MAX_CAUSE_CHARS = 400;
    private static final int FIRST_INPUT = 4;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final List<Program> programs = new ArrayList<>();
    private final Set<String> warm = new HashSet<>();
    private final Watchdog watchdog = new Watchdog(this::end);
    private volatile int index;

    private WorkerMain() {}

    public static void main(String[] arguments) throws IOException {
        // Libraries print, and the standard output carries the answers.
        System.setOut(System.err);
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        WorkerMain worker = new WorkerMain();
        try {
            while (true) {
                worker.send(worker.answer(Wire.receive(in)));
            }
        } catch (EOFException e) {
            Runtime.getRuntime().halt(0);
        }
    }

    private Wire answer(List<@Nullable Object> request) {
        index = 0;
        try {
            return COMPILE.equals(request.get(0)) ? compile(request) : apply(request);
        } catch (OutOfMemoryError e) {
            return end("it needs more than " + HEAP_MIB + " MiB of memory");
        } catch (StackOverflowError e) {
            return end("it recurses too deeply");
        } catch (Exception | Refusal e) {
            return failure(FAILED, Objects.toString(e.getMessage(), e.getClass().getSimpleName()));
        } finally {
            watchdog.rest();
        }
    }

    private Wire compile(List<@Nullable Object> request) throws Exception {
        watchdog.startCall(COMPILE_LIMIT);
        String engine = String.valueOf(request.get(1));
        if (warm.add(engine)) {
            // Loading an engine's classes must not count against the first input's time.
            compile(engine, sample(engine)).with(Map.of()).apply(Map.of("a", "1"));
        }
        programs.add(compile(engine, requireNonNull(request.get(2))));
        return new Wire().add(DONE);
    }

    private static Program compile(String engine, Object source) throws Exception {
        return switch (engine) {
            case "jolt" -> new JoltProgram(source);
            case "jsonata" -> new JsonataProgram(source.toString());
            default -> new XsltProgram(source.toString());
        };
    }

    private static Object sample(String engine) {
        return switch (engine) {
            case "jolt" -> List.of(Map.of("operation", "shift", "spec", Map.of("a", "b")));
            case "jsonata" -> "{'b': $number(a) * 2}";
            default -> XsltProgram.SAMPLE;
        };
    }

    private Wire apply(List<@Nullable Object> request) throws Exception {
        Program program = programs.get(Decimals.of(request.get(1)).intValueExact());
        watchdog.startCall(Duration.ofMillis(Decimals.of(request.get(2)).longValueExact()));
        Program.Run run = program.with((Map<?, ?>) requireNonNull(request.get(3)));
        Wire answer = new Wire().add(DONE);
        for (int i = FIRST_INPUT; i < request.size(); i++) {
            index = i - FIRST_INPUT;
            watchdog.startInput();
            answer.add(run.apply(request.get(i)));
        }
        return answer;
    }

    private Wire failure(String kind, String cause) {
        return new Wire().add(kind).add(index).add(cause.substring(0, Math.min(cause.length(), MAX_CAUSE_CHARS)));
    }

    private synchronized void send(Wire answer) throws IOException {
        answer.sendTo(out);
    }

    /** Never returns. */
    private synchronized Wire end(String cause) {
        try {
            send(failure(ENDED, cause));
        } catch (IOException e) {
            Runtime.getRuntime().halt(2);
        }
        Runtime.getRuntime().halt(1);
        throw new IllegalStateException(cause);
    }
}
