package io.h2h.http;

import io.h2h.api.InvalidSetting;
import io.h2h.host.config.Connections;
import io.h2h.host.config.Secrets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The node's side of TLS. */
final class Tls {
    private final KeyManager[] keys;

    /** From references to a PKCS #12 file and its password. */
    Tls(String keyStore, String password) {
        char[] secret = Secrets.text(password).toCharArray();
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(new ByteArrayInputStream(Secrets.bytes(keyStore)), secret);
            keys = Connections.identity(store, secret);
        } catch (GeneralSecurityException | IOException e) {
            throw new InvalidSetting(
                    "keyStore", "must be a PKCS #12 file that keyStorePassword opens: " + e.getMessage());
        }
    }

    SslContextFactory.Server factory(boolean asksForCertificates) throws GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys, new TrustManager[] {new PinnedLater()}, null);
        SslContextFactory.Server factory = new SslContextFactory.Server();
        factory.setSslContext(context);
        factory.setIncludeProtocols("TLSv1.3", "TLSv1.2");
        factory.setRenegotiationAllowed(false);
        factory.setWantClientAuth(asksForCertificates);
        return factory;
    }

    /** The handshake proves that the client holds its certificate's key. Whose that is, the doorkeeper decides per request. */
    private static final class PinnedLater implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("The listener calls no server");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
