package io.h2h.fileadapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ticker;
import io.h2h.api.Settings;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.CompletenessCheck.Verdict;
import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One gateway node, with a clock that the test moves. To its check, {@code <...>} is a whole file. */
final class TestNode implements AutoCloseable {
    static final CamelContext CAMEL = new DefaultCamelContext();

    static {
        CAMEL.start();
    }

    final PolledChannels channels;
    final AtomicInteger judged = new AtomicInteger();

    private final AtomicLong nanos = new AtomicLong();

    TestNode(TestHost host) {
        channels = new PolledChannels(host, host, CAMEL, new Ticker() {
            @Override
            public long read() {
                return nanos.get();
            }
        });
        channels.completenessCheck = this::judge;
    }

    static ChannelConfig channel(String partnerId, String type, Map<String, Object> settings) {
        return new ChannelConfig(partnerId, type, type, true, "PAYMENT", new Settings(settings));
    }

    static ReportFile report(String name, String content) {
        return new ReportFile(name, out -> out.write(content.getBytes(UTF_8)));
    }

    static List<String> namesIn(Path directory) throws IOException {
        try (Stream<Path> paths = Files.list(directory)) {
            return paths.map(path -> path.getFileName().toString()).sorted().toList();
        }
    }

    static ConditionFactory await() {
        return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofSeconds(30));
    }

    void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    @Override
    public void close() {
        channels.stop();
    }

    private Verdict judge(InputStream content) throws IOException {
        judged.incrementAndGet();
        String text = new String(content.readAllBytes(), UTF_8);
        if (!text.startsWith("<")) {
            return Verdict.UNKNOWN;
        }
        return text.endsWith(">") ? Verdict.COMPLETE : Verdict.CUT_SHORT;
    }
}
