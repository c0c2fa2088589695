package io.h2h.sandbox.system;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One run of another program. No shell is involved, its input is empty or a file, and an interrupt ends it. */
public final class Program {
    private static final Path NOTHING = Path.of("/dev/null");

    private final ProcessBuilder builder;

    /** How a program ended. */
    public record Result(int status, String out, String err) {
        /** All that it printed, for an error message. */
        public String text() {
            return (out + err).replaceAll("\\e\\[[0-9;]*m", "").strip();
        }
    }

    public Program(List<String> words) {
        builder = new ProcessBuilder(new ArrayList<>(words)).redirectInput(NOTHING.toFile());
    }

    public static Program of(String... words) {
        return new Program(List.of(words));
    }

    /** The Java that runs this process. */
    public static Program java(String... arguments) {
        return of(Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .with(arguments);
    }

    public Program with(String... words) {
        builder.command().addAll(List.of(words));
        return this;
    }

    public Program in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    public Program reading(Path input) {
        builder.redirectInput(input.toFile());
        return this;
    }

    public Map<String, String> environment() {
        return builder.environment();
    }

    public Result run() throws IOException {
        // Files, because reading a pipe cannot be interrupted.
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path out = scratch.path().resolve("out");
            Result result = run(Redirect.to(out.toFile()));
            return new Result(result.status(), Folders.text(out), result.err());
        }
    }

    /** For output of any size, which the result then lacks. */
    public Result run(Redirect out) throws IOException {
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path err = scratch.path().resolve("err");
            int status = run(out, Redirect.to(err.toFile()));
            return new Result(status, "", Folders.text(err));
        }
    }

    private int run(Redirect out, Redirect err) throws IOException {
        Process process = builder.redirectOutput(out).redirectError(err).start();
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            process.destroyForcibly().onExit().join();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(
                    "Interrupted while " + builder.command().get(0) + " ran");
        }
    }

    /** Its standard output; a failure is thrown, with what it said. */
    public String output() throws IOException {
        Result result = run();
        if (result.status() != 0) {
            throw new IOException(builder.command().get(0) + " failed: " + result.text());
        }
        return result.out();
    }

    /** Starts a server that outlives this process and its terminal. */
    Process detach(Path log) throws IOException {
        boolean hasSetsid = Files.isExecutable(Path.of("/usr/bin/setsid"));
        builder.command().add(0, hasSetsid ? "/usr/bin/setsid" : "nohup");
        return builder.redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
    }
}
