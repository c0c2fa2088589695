package io.h2h.fileadapter;

import com.google.common.base.Throwables;
import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpException;
import io.h2h.api.Problem;
import io.h2h.host.config.Secrets;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.camel.CamelContext;
import org.apache.camel.LoggingLevel;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.remote.RemoteFileConfiguration;
import org.apache.camel.component.file.remote.SftpComponent;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.component.file.remote.SftpOperations;

/**
 * One login, through Camel's SFTP component; once broken, it is thrown away. The component and its endpoint are never
 * added to the context, which would keep this bundle's classes after an update.
 */
final class SftpConnection {
    private static final String ALGORITHMS =
            "ssh-ed25519,ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521,rsa-sha2-512,rsa-sha2-256";
    private static final Duration MAX_IDLE = Duration.ofMinutes(5);

    /** Work on the server. */
    @FunctionalInterface
    interface Call<T> {
        T on(SftpOperations server) throws IOException;
    }

    private final SftpSettings settings;
    private final GuardedSocket socket;
    private final PinnedHostKeys hostKeys;
    private final SftpConfiguration configuration;
    private final SftpOperations operations = new PinnedOperations();
    private final String silence;

    SftpConnection(SftpSettings settings, CamelContext camel, ScheduledExecutorService timer) {
        this.settings = settings;
        configuration = configuration(settings);
        socket = new GuardedSocket(timer);
        hostKeys = new PinnedHostKeys(settings.hostKeys());
        silence = "did not answer within " + settings.timeout().toMillis() + " ms";
        SftpEndpoint endpoint =
                new SftpEndpoint("sftp://" + settings.address(), new SftpComponent(camel), configuration);
        // The next poll or delivery is the retry. Camel logs a warning whenever it runs out of attempts, so it is given
        // a second one, which PinnedOperations ends quietly.
        endpoint.setMaximumReconnectAttempts(2);
        endpoint.setReconnectDelay(1);
        operations.setEndpoint(endpoint);
    }

    void open() throws IOException {
        call("", Long.MAX_VALUE, server -> server.connect(configuration, null));
    }

    boolean isOpen() {
        return socket.closedBecause().isEmpty() && operations.isConnected();
    }

    /** Fails if the server sends more than {@code maxBytes}, or lets the time-out pass with no {@link #progress}. */
    <T> T call(String path, long maxBytes, Call<T> call) throws IOException {
        socket.allow(maxBytes);
        progress();
        try {
            return call.on(operations);
        } catch (GenericFileOperationFailedException e) {
            if (isOpen() && !operations.isTransportError(e) && e.getCause() instanceof SftpException refusal) {
                throw refused(path, refusal);
            }
            throw broken(e);
        } catch (IOException e) {
            throw isOpen() ? e : broken(e);
        } finally {
            socket.closeAfter(MAX_IDLE, "was idle");
        }
    }

    void progress() {
        socket.closeAfter(settings.timeout(), silence);
    }

    /** JSch's thread ends when it finds the socket closed. */
    void close() {
        socket.close("was left, because the channel is stopping");
    }

    private static IOException refused(String path, SftpException refusal) {
        return switch (refusal.id) {
            case ChannelSftp.SSH_FX_NO_SUCH_FILE -> new NoSuchFileException(path);
            case ChannelSftp.SSH_FX_PERMISSION_DENIED -> new AccessDeniedException(path);
            default -> new IOException("the server answered " + Problem.quote(ChannelFailure.reason(refusal)), refusal);
        };
    }

    private Folder.Unreachable broken(Exception failure) {
        String reason = hostKeys.refused()
                .map(key -> "showed the host key " + key + ", which is not in hostKeys")
                .or(socket::closedBecause)
                .orElseGet(() -> explain(Throwables.getRootCause(failure)));
        socket.close(reason);
        operations.forceDisconnect();
        return new Folder.Unreachable(settings.address() + " " + reason, failure);
    }

    private String explain(Throwable cause) {
        if (cause instanceof JSchAlgoNegoFailException mismatch) {
            boolean sha1Helps = ("," + mismatch.getServerProposal() + ",").contains(",ssh-rsa,");
            return "has no " + mismatch.getAlgorithmName() + " algorithm in common with us. It offers "
                    + mismatch.getServerProposal() + "; we offer " + mismatch.getJSchProposal()
                    + (sha1Helps ? ". To accept SHA-1 from this server, set allowSha1Rsa: true" : "");
        }
        if (cause instanceof UnknownHostException) {
            return "is not a known host";
        }
        String message = ChannelFailure.reason(cause);
        if (message.startsWith("Auth ") || message.startsWith("USERAUTH ")) {
            return "refused the login of " + Problem.quote(settings.user())
                    + "; check the key, its passphrase or the password (" + message + ")";
        }
        return "cannot be used: " + message;
    }

    private static SftpConfiguration configuration(SftpSettings settings) {
        SftpConfiguration configuration = new SftpConfiguration();
        configuration.setProtocol("sftp");
        configuration.setHost(settings.host());
        configuration.setPort(settings.port());
        configuration.setUsername(settings.user());
        if (settings.privateKey() != null) {
            configuration.setPrivateKey(Secrets.bytes(settings.privateKey()));
        }
        if (settings.passphrase() != null) {
            configuration.setPrivateKeyPassphrase(Secrets.text(settings.passphrase()));
        }
        if (settings.password() != null) {
            configuration.setPassword(Secrets.text(settings.password()));
        }
        configuration.setPreferredAuthentications(
                settings.password() == null ? "publickey" : "publickey,password,keyboard-interactive");
        String algorithms = settings.allowSha1Rsa() ? ALGORITHMS + ",ssh-rsa" : ALGORITHMS;
        configuration.setServerHostKeys(algorithms);
        configuration.setPublicKeyAcceptedAlgorithms(algorithms);
        configuration.setStrictHostKeyChecking("yes");
        configuration.setUseUserKnownHostsFile(false);
        configuration.setStepwise(false);
        configuration.setStreamDownload(true);
        // The socket's guard keeps time. Longer here, so that it is the guard that names the cause.
        configuration.setConnectTimeout((int) settings.timeout().multipliedBy(2).toMillis());
        configuration.setSoTimeout(0);
        configuration.setJschLoggingLevel(LoggingLevel.OFF);
        configuration.setServerMessageLoggingLevel(LoggingLevel.DEBUG);
        return configuration;
    }

    private final class PinnedOperations extends SftpOperations {
        private final AtomicBoolean used = new AtomicBoolean();

        @Override
        protected Session createSession(RemoteFileConfiguration remote) throws JSchException {
            if (used.getAndSet(true)) {
                throw new IllegalStateException("A connection logs in once");
            }
            Session session = super.createSession(remote);
            session.setHostKeyRepository(hostKeys);
            session.setSocketFactory(socket);
            session.setDaemonThread(true);
            if (settings.privateKey() == null) {
                // JSch would send a wrong password six times, which is enough to lock an account.
                session.setConfig("MaxAuthTries", "1");
            }
            return session;
        }
    }
}
