package io.h2h.mapping;

import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import io.h2h.mapping.worker.Decimals;
import io.h2h.mapping.worker.Refusal;
import io.h2h.mapping.worker.Wire;
import io.h2h.mapping.worker.WorkerMain;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One child JVM, for one caller at a time. No library can be stopped in the middle of a regular expression or an
 * allocation, but a process can, and its heap is not the gateway's.
 */
final class Worker {
    /** Old versions are never unloaded, so a worker is replaced when it has compiled this much. */
    private static final int MAX_PROGRAMS = 200;

    private static final int MAX_PROGRAM_CHARS = 4 << 20;

    private final Process process;
    private final DataInputStream answers;
    private final Map<TransformSpec, Integer> programs = new HashMap<>();
    private int programChars;
    private volatile boolean ended;
    private volatile long lastCallNanos = System.nanoTime();

    Worker(String classPath) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + WorkerMain.HEAP_MIB + "m",
                "-Xss4m",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Duser.timezone=UTC",
                "-Duser.language=en",
                "-cp",
                classPath,
                WorkerMain.class.getName());
        builder.environment().clear();
        process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        answers = new DataInputStream(process.getInputStream());
    }

    /** Returns the program's number. */
    int compile(TransformSpec spec) throws IOException {
        Integer known = programs.get(spec);
        if (known != null) {
            return known;
        }
        Object source = spec.engine().equals("jolt") ? JoltSource.parse(spec.text()) : spec.text();
        call(List.of(WorkerMain.COMPILE, spec.engine(), source), List.of());
        programChars += spec.text().length();
        programs.put(spec, programs.size());
        return programs.size() - 1;
    }

    List<@Nullable Object> apply(TransformSpec spec, List<? extends @Nullable Object> inputs, Map<String, ?> variables)
            throws IOException {
        return call(List.of(WorkerMain.APPLY, compile(spec), spec.timeLimit().toMillis(), variables), inputs);
    }

    boolean isUsable() {
        return !ended && process.isAlive() && programs.size() < MAX_PROGRAMS && programChars < MAX_PROGRAM_CHARS;
    }

    Duration sinceLastCall() {
        return Duration.ofNanos(System.nanoTime() - lastCallNanos);
    }

    void end() {
        ended = true;
        process.destroyForcibly();
    }

    private List<@Nullable Object> call(List<Object> command, List<? extends @Nullable Object> inputs)
            throws IOException {
        lastCallNanos = System.nanoTime();
        Wire request = new Wire();
        int index = 0;
        try {
            command.forEach(request::add);
            for (; index < inputs.size(); index++) {
                request.add(inputs.get(index));
            }
        } catch (Refusal e) {
            throw new TransformFailure(index, String.valueOf(e.getMessage()));
        }
        List<@Nullable Object> answer = exchange(request);
        if (WorkerMain.DONE.equals(answer.get(0))) {
            return answer.subList(1, answer.size());
        }
        if (WorkerMain.ENDED.equals(answer.get(0))) {
            end();
        }
        throw new TransformFailure(Decimals.of(answer.get(1)).intValueExact(), String.valueOf(answer.get(2)));
    }

    /** Whatever interrupts an exchange ends the worker, or the next caller would get this one's answer. */
    private List<@Nullable Object> exchange(Wire request) throws IOException {
        boolean answered = false;
        try {
            request.sendTo(process.getOutputStream());
            List<@Nullable Object> answer = Wire.receive(answers);
            answered = true;
            return answer;
        } finally {
            if (!answered) {
                end();
            }
        }
    }
}
