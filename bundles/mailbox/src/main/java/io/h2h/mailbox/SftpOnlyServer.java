package io.h2h.mailbox;

import java.io.IOException;
import java.nio.channels.AsynchronousChannelGroup;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.sshd.common.channel.Channel;
import org.apache.sshd.common.channel.RequestHandler;
import org.apache.sshd.common.cipher.BuiltinCiphers;
import org.apache.sshd.common.compression.BuiltinCompressions;
import org.apache.sshd.common.global.KeepAliveHandler;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.mac.BuiltinMacs;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.signature.BuiltinSignatures;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.ServerBuilder;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.channel.ChannelSessionFactory;
import org.apache.sshd.server.forward.RejectAllForwardingFilter;
import org.apache.sshd.server.global.NoMoreSessionsHandler;
import org.apache.sshd.server.subsystem.SubsystemFactory;

/** An SSH server that offers key login, one subsystem and nothing else. It has no port of its own. */
final class SftpOnlyServer extends SshServer {
    private static final int MAX_CHANNELS_PER_CONNECTION = 4;
    private static final int MAX_AUTH_REQUESTS = 20;
    private static final long WINDOW_BYTES = 1024 * 1024;

    private SftpOnlyServer() {}

    static SftpOnlyServer create(ServerSettings settings, Doorkeeper doorkeeper, SubsystemFactory sftp) {
        SftpOnlyServer server = (SftpOnlyServer) ServerBuilder.builder()
                .factory(SftpOnlyServer::new)
                .publickeyAuthenticator(doorkeeper)
                .channelFactories(List.of(new SubsystemChannels()))
                .globalRequestHandlers(List.of(KeepAliveHandler.INSTANCE, NoMoreSessionsHandler.INSTANCE))
                .forwardingFilter(RejectAllForwardingFilter.INSTANCE)
                // Files arrive encrypted, and so cannot be compressed.
                .compressionFactories(List.of(BuiltinCompressions.none))
                // Clients prefer ChaCha20 when it is offered, but only AES runs in hardware here.
                .cipherFactories(List.of(
                        BuiltinCiphers.aes128gcm,
                        BuiltinCiphers.aes256gcm,
                        BuiltinCiphers.aes128ctr,
                        BuiltinCiphers.aes192ctr,
                        BuiltinCiphers.aes256ctr))
                .macFactories(List.of(
                        BuiltinMacs.hmacsha256etm,
                        BuiltinMacs.hmacsha512etm,
                        BuiltinMacs.hmacsha256,
                        BuiltinMacs.hmacsha512))
                .signatureFactories(List.of(
                        BuiltinSignatures.ed25519,
                        BuiltinSignatures.nistp256,
                        BuiltinSignatures.nistp384,
                        BuiltinSignatures.nistp521,
                        BuiltinSignatures.rsaSHA512,
                        BuiltinSignatures.rsaSHA256))
                .build();
        server.setKeyPairProvider(KeyPairProvider.wrap(settings.hostKeys()));
        server.setUserAuthFactories(List.of(UserAuthPublicKeyFactory.INSTANCE));
        server.setSubsystemFactories(List.of(sftp));
        server.addSessionListener(doorkeeper);

        Limits limits = settings.limits();
        CoreModuleProperties.SERVER_IDENTIFICATION.set(server, "H2H");
        CoreModuleProperties.AUTH_TIMEOUT.set(server, limits.authTimeout());
        CoreModuleProperties.IDLE_TIMEOUT.set(server, limits.idleTimeout());
        CoreModuleProperties.MAX_AUTH_REQUESTS.set(server, MAX_AUTH_REQUESTS);
        CoreModuleProperties.MAX_CONCURRENT_SESSIONS.set(server, limits.maxSessionsPerUser());
        CoreModuleProperties.MAX_CONCURRENT_CHANNELS.set(server, MAX_CHANNELS_PER_CONNECTION);
        CoreModuleProperties.WINDOW_SIZE.set(server, WINDOW_BYTES);
        CoreModuleProperties.TCP_NODELAY.set(server, true);
        return server;
    }

    /** Takes the place of {@link #start}, which would bind. */
    HandedSockets open(AsynchronousChannelGroup group, ExecutorService threads) {
        checkConfig();
        setSessionFactory(createSessionFactory());
        setupSessionTimeout(getSessionFactory());
        return new HandedSockets(this, getSessionFactory(), group, threads);
    }

    private static final class SubsystemChannels extends ChannelSessionFactory {
        @Override
        public Channel createChannel(Session connection) {
            return new ChannelSession() {
                @Override
                protected RequestHandler.Result handleInternalRequest(String type, boolean wantReply, Buffer request)
                        throws IOException {
                    return type.equals("subsystem")
                            ? super.handleInternalRequest(type, wantReply, request)
                            : RequestHandler.Result.ReplyFailure;
                }
            };
        }
    }
}
