package io.h2h.fileadapter;

import static java.util.Objects.requireNonNull;

import com.google.common.io.ByteStreams;
import com.jcraft.jsch.ChannelSftp.LsEntry;
import com.jcraft.jsch.SftpATTRS;
import io.h2h.api.report.ReportFile;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.component.file.FileComponent;
import org.apache.camel.component.file.remote.RemoteFile;
import org.apache.camel.component.file.remote.SftpRemoteFile;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** A folder on a partner's server. It logs in when first needed, and again after the connection has gone. */
final class SftpFolder implements Folder {
    /** Camel holds a listing in memory. */
    private static final long MAX_LISTING_BYTES = 8L << 20;

    private static final long ANY_LENGTH = Long.MAX_VALUE;

    private final SftpSettings settings;
    private final String directory;
    private final CamelContext camel;
    private final ScheduledExecutorService timer;
    private volatile @Nullable SftpConnection current;
    private volatile boolean closed;

    SftpFolder(SftpSettings settings, String directory, CamelContext camel, ScheduledExecutorService timer) {
        this.settings = settings;
        this.directory = directory;
        this.camel = camel;
        this.timer = timer;
    }

    @Override
    public List<Entry> list() throws IOException {
        return entries(directory);
    }

    @Override
    public Optional<Entry> find(String name) throws IOException {
        try {
            return entries(path(name)).stream()
                    .filter(entry -> entry.name().equals(name))
                    .findFirst();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public LocalBytes read(String name, long length) throws IOException {
        SftpConnection connection = connection();
        RemoteFile<Object> download = new RemoteFile<>();
        Exchange exchange = new DefaultExchange(camel);
        exchange.setProperty(FileComponent.FILE_EXCHANGE_FILE, download);
        return LocalBytes.spool(out -> connection.call(path(name), ANY_LENGTH, server -> {
            server.retrieveFile(path(name), exchange, length);
            try (InputStream in = watched((InputStream) requireNonNull(download.getBody()), connection)) {
                if (ByteStreams.copy(ByteStreams.limit(in, length), out) != length) {
                    throw new EOFException("the server sent less than the size that it listed");
                }
            }
            return true;
        }));
    }

    @Override
    public void write(String name, ReportFile.Content content) throws IOException {
        try (LocalBytes bytes = LocalBytes.spool(content)) {
            SftpConnection connection = connection();
            Exchange exchange = new DefaultExchange(camel);
            exchange.getIn().setBody(watched(bytes.open(), connection));
            connection.call(path(name), ANY_LENGTH, server -> server.storeFile(path(name), exchange, bytes.length()));
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        connection().call(path(from), ANY_LENGTH, server -> server.renameFile(path(from), path(to)));
    }

    @Override
    public void deleteIfPresent(String name) throws IOException {
        try {
            connection().call(path(name), ANY_LENGTH, server -> server.deleteFile(path(name)));
        } catch (Unreachable e) {
            throw e;
        } catch (IOException e) {
            // Servers differ in how they say that a file is not there.
            if (!(e instanceof NoSuchFileException) && find(name).isPresent()) {
                throw e;
            }
        }
    }

    /** JSch cannot ask a server to sync. */
    @Override
    public void sync() {}

    @Override
    public void close() {
        closed = true;
        SftpConnection connection = current;
        if (connection != null) {
            connection.close();
        }
    }

    private SftpConnection connection() throws IOException {
        SftpConnection connection = current;
        if (connection != null && connection.isOpen()) {
            return connection;
        }
        if (connection != null) {
            connection.close();
        }
        connection = new SftpConnection(settings, camel, timer);
        current = connection;
        // In this order, a close on another thread either is seen here or sees the new connection.
        if (closed) {
            connection.close();
            throw new Unreachable("the channel is stopping", new ClosedChannelException());
        }
        connection.open();
        return connection;
    }

    private List<Entry> entries(String path) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (SftpRemoteFile<?> listed : connection().call(path, MAX_LISTING_BYTES, server -> server.listFiles(path))) {
            SftpATTRS file = ((LsEntry) listed.getRemoteFile()).getAttrs();
            if (isRegular(file) && !listed.getFilename().contains("/")) {
                entries.add(new Entry(listed.getFilename(), file.getSize(), Integer.toString(file.getMTime())));
            }
        }
        return entries;
    }

    /** By exclusion, since some servers give a regular file no type at all. */
    private static boolean isRegular(SftpATTRS file) {
        return !(file.isDir() || file.isLink() || file.isFifo() || file.isSock() || file.isChr() || file.isBlk());
    }

    private String path(String name) {
        return directory.endsWith("/") ? directory + name : directory + "/" + name;
    }

    /** A transfer may take any time, as long as it moves. */
    private static InputStream watched(InputStream transfer, SftpConnection connection) {
        return new FilterInputStream(transfer) {
            @Override
            public int read(byte[] target, int offset, int wanted) throws IOException {
                int count = in.read(target, offset, wanted);
                connection.progress();
                return count;
            }
        };
    }
}
