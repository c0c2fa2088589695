package io.h2h.fileadapter;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.fileadapter.Folder.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadsTest {
    private static final String REST = "x".repeat(2 * Downloads.HEAD_BYTES);

    @TempDir
    Path inbox;

    private Entry upload(String name, String content) throws IOException {
        Files.setLastModifiedTime(Files.writeString(inbox.resolve(name), content), FileTime.fromMillis(0));
        // As an SFTP server lists it: the time is all there is to tell two files of one size apart.
        return new Entry(name, content.length(), "0");
    }

    @Test
    void theJudgedCopyServesTheClaimUnlessAnotherFileWasCaught() throws IOException {
        try (Downloads downloads = new Downloads(new LocalFolder(inbox))) {
            LocalBytes judged = downloads.fetch(upload("pay", "1" + REST));

            assertThat(downloads.fetchAgain(upload("claim", "1" + REST))).isSameAs(judged);
            assertThat(downloads.fetchAgain(upload("other", "2" + REST)).open()).hasContent("2" + REST);
        }
    }
}
