package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.csv;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.google.common.collect.Iterables;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Rule;
import org.junit.Test;

/** Archives inside the encryption, and files that would fill the container's 256 MB heap many times over. */
public class PackedFilesTest {
    private static final int MIB = 1 << 20;

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aFileIsADuplicateHoweverItIsPacked() throws IOException {
        PlainFile file = csv(ownBank(), ownBank());

        assertThat(upload(file, zip("january.csv", file.text(), "", 0)).answer().verdict())
                .isEqualTo("ACSC");
        assertThat(upload(file, gzip(file.text(), "", 0)).answer().verdict()).isEqualTo("RJCT DU01");
        assertThat(gateway.send(file).verdict()).isEqualTo("RJCT DU01");
    }

    @Test
    public void bombsAreRefusedWhileAnotherPartnerIsPaid() throws IOException {
        gateway.reconfigure(document -> {
            ArrayNode channels = document.withArray("/partners/0/channels");
            int polled = Iterables.indexOf(
                    channels, channel -> channel.path("type").asText().equals("sftp"));
            document.withArray("/partners/1/channels").add(channels.remove(polled));
        });
        PlainFile file = csv(ownBank());
        Map<Upload, String> causes = new LinkedHashMap<>();
        causes.put(upload(file, gigabyteLine(file.text())), "FILE_005");
        causes.put(upload(file, gzip(file.text(), "\n", 1024)), "empty rows");
        causes.put(upload(file, gzip("[{\"amount\":", " ", 1024)), "FILE_005");
        causes.put(upload(file, zip("a.xml", "<Envelope>", "<a/>", 64)), "FILE_005");
        causes.put(upload(file, zip("xl/worksheets/sheet1.xml", "<worksheet>", " ", 64)), "250 times");
        causes.put(upload(file, entityBomb()), "DOCTYPE");

        Upload rivals = gateway.upload(
                csv(ownBank().withDebit(Payments.RIVALS_ACCOUNT, SandboxBank.today())),
                gateway.polled(),
                gateway.keys().signedByRival());

        Gateway.patiently().until(() -> rivals.postings().size() == 1);
        for (Map.Entry<Upload, String> bomb : causes.entrySet()) {
            Answer answer = bomb.getKey().answer();
            assertThat(answer.verdict()).isEqualTo("RJCT FF01");
            assertThat(answer.file().explanation()).contains(bomb.getValue());
        }
        assertThat(gateway.log()).doesNotContain("OutOfMemoryError");
    }

    private Upload upload(PlainFile file, Path content) throws IOException {
        return gateway.upload(file, gateway.mailbox(), (plain, target) -> {
            gateway.keys().signedByPartner("--compress-algo", "zip", "-z", "1").seal(content, target);
            Files.delete(content);
        });
    }

    /** A sparse file, which takes no room on the disk. */
    private Path gigabyteLine(String start) throws IOException {
        Path path = Files.writeString(gateway.newFile("line"), start);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(1024L * MIB);
        }
        return path;
    }

    private Path entityBomb() throws IOException {
        StringBuilder xml = new StringBuilder("<!DOCTYPE Document [<!ENTITY e0 'pain.001.'>");
        for (int level = 1; level <= 12; level++) {
            xml.append("<!ENTITY e%d '%s'>".formatted(level, ("&e" + (level - 1) + ";").repeat(10)));
        }
        return Files.writeString(gateway.newFile("entities"), xml + "]><Document>&e12;</Document>");
    }

    /** gzip members may follow each other, so the filler is packed only once. */
    private Path gzip(String start, String filler, int mebibytes) throws IOException {
        Path path = gateway.newFile("gzip");
        byte[] packedFiller = member(mebibyteOf(filler));
        try (OutputStream out = Files.newOutputStream(path)) {
            out.write(member(start.getBytes(UTF_8)));
            repeat(packedFiller, mebibytes, out);
        }
        return path;
    }

    private Path zip(String entry, String start, String filler, int mebibytes) throws IOException {
        Path path = gateway.newFile("zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(path))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(start.getBytes(UTF_8));
            repeat(mebibyteOf(filler), mebibytes, out);
        }
        return path;
    }

    private static byte[] member(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    private static byte[] mebibyteOf(String filler) {
        return filler.repeat(MIB / Math.max(1, filler.length())).getBytes(UTF_8);
    }

    private static void repeat(byte[] bytes, int times, OutputStream out) throws IOException {
        for (int i = 0; i < times; i++) {
            out.write(bytes);
        }
    }
}
