package io.h2h.sandbox.bench;

import io.h2h.sandbox.Node;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads from a node's garbage collection log how much of the heap each collection left in use. */
final class HeapGauge {
    private static final Pattern PAUSE = Pattern.compile("Pause (\\w+).* \\d+M->(\\d+)M\\(");

    private final String pid;
    private final Path log;
    private final boolean fullOnly;
    private long linesRead;

    /** @param fullOnly leaves out the young collections, after which the old generation still holds its garbage */
    HeapGauge(Node node, Path log, boolean fullOnly) throws IOException {
        pid = Long.toString(node.daemon().process().orElseThrow().pid());
        this.log = log;
        this.fullOnly = fullOnly;
        jcmd("VM.log", "output=" + log, "output_options=filecount=0", "what=gc");
    }

    void collect() throws IOException {
        jcmd("GC.run");
    }

    /** Since the last call; 0 if there was no collection. */
    long takePeakMegabytes() throws IOException {
        List<String> lines = Files.readAllLines(log);
        long peak = peakMegabytes(lines.stream().skip(linesRead), fullOnly);
        linesRead = lines.size();
        return peak;
    }

    static long peakMegabytes(Stream<String> lines, boolean fullOnly) {
        return lines.flatMap(line -> PAUSE.matcher(line).results())
                .filter(pause -> !fullOnly || pause.group(1).equals("Full"))
                .mapToLong(pause -> Long.parseLong(pause.group(2)))
                .max()
                .orElse(0);
    }

    private void jcmd(String... words) throws IOException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        if (!Files.isExecutable(jcmd)) {
            throw new IOException("The benchmark needs a JDK; there is no " + jcmd);
        }
        Program.of(jcmd.toString(), pid).with(words).output();
    }
}
