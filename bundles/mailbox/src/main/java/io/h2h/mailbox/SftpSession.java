package io.h2h.mailbox;

import static java.util.Objects.requireNonNull;

import io.h2h.host.config.ChannelConfig;
import io.h2h.mailbox.Logins.Login;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.apache.sshd.common.io.IoInputStream;
import org.apache.sshd.common.io.IoOutputStream;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.server.Environment;
import org.apache.sshd.server.ExitCallback;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.channel.PipeDataReceiver;
import org.apache.sshd.server.command.AsyncCommandStreamsAware;
import org.apache.sshd.server.command.Command;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one channel's requests in order, on a thread of its own, for as long as its login holds. */
final class SftpSession implements Command, AsyncCommandStreamsAware {
    private static final Logger LOG = LoggerFactory.getLogger(SftpSession.class);
    private static final int MAX_PACKET_BYTES = 257 * 1024;
    private static final int READ_AHEAD_BYTES = 128 * 1024;

    private final Logins logins;
    private final Login login;
    private final MailboxView view;
    private final Executor threads;
    private final Duration sendTimeout;
    private final InputStream in;
    private final Activity activity;
    private boolean busy;
    private @Nullable IoOutputStream out;
    private @Nullable ExitCallback exit;
    private volatile boolean ended;

    SftpSession(ChannelSession channel, Logins logins, MailboxView view, Executor threads, Duration sendTimeout) {
        this.logins = logins;
        this.login = Doorkeeper.loginOf(channel.getSession());
        this.activity = Activity.of(channel.getSession());
        this.view = view;
        this.threads = threads;
        this.sendTimeout = sendTimeout;
        // The client's window opens only as the pipe is read, which bounds what waits in it.
        PipeDataReceiver pipe = new PipeDataReceiver(channel, channel.getLocalWindow());
        channel.setDataReceiver(pipe);
        this.in = pipe.getIn();
    }

    @Override
    public void start(ChannelSession channel, Environment environment) {
        threads.execute(this::run);
    }

    /** Does not interrupt: a commit that has begun is allowed to finish. */
    @Override
    public void destroy(ChannelSession channel) {
        ended = true;
    }

    private void run() {
        int status = 1;
        try (view) {
            serve(new DataInputStream(new BufferedInputStream(in, READ_AHEAD_BYTES)));
        } catch (EOFException e) {
            status = 0;
        } catch (IOException | RuntimeException e) {
            LOG.info("Mailbox {}: a session ended: {}", login.mailbox(), e.toString());
        } finally {
            setBusy(false);
            requireNonNull(exit).onExit(status);
        }
    }

    private void serve(DataInputStream packets) throws IOException {
        Requests requests = new Requests(view);
        byte[] packet = new byte[0];
        while (!ended) {
            int length = packets.readInt();
            setBusy(true);
            if (length < 0 || length > MAX_PACKET_BYTES) {
                throw new IOException("A request is over the limit of " + MAX_PACKET_BYTES + " bytes");
            }
            if (length > packet.length) {
                packet = new byte[length];
            }
            packets.readFully(packet, 0, length);
            ChannelConfig channel = logins.current(login).orElseThrow(() -> new IOException("The login was withdrawn"));
            Buffer reply = requests.answer(channel, new ByteArrayBuffer(packet, 0, length));
            // Waiting for the socket keeps replies from piling up for a client that does not read them.
            requireNonNull(out).writeBuffer(Replies.framed(reply)).verify(sendTimeout);
            setBusy(view.hasOpenHandles());
        }
    }

    private void setBusy(boolean now) {
        if (now && !busy) {
            activity.begin();
        } else if (busy && !now) {
            activity.end();
        }
        busy = now;
    }

    @Override
    public void setInputStream(InputStream stream) {
        // Requests come through the pipe.
    }

    @Override
    public void setIoInputStream(IoInputStream stream) {
        // Requests come through the pipe.
    }

    @Override
    public void setIoOutputStream(IoOutputStream stream) {
        out = stream;
    }

    @Override
    public void setExitCallback(ExitCallback callback) {
        exit = callback;
    }

    @Override
    public void setIoErrorStream(IoOutputStream stream) {
        // SFTP reports errors in its replies.
    }

    @Override
    public void setErrorStream(OutputStream stream) {
        // SSHD gives the asynchronous streams instead.
    }

    @Override
    public void setOutputStream(OutputStream stream) {
        // SSHD gives the asynchronous streams instead.
    }
}
