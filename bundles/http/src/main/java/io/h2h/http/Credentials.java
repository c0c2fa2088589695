package io.h2h.http;

import com.google.common.hash.Hashing;
import io.h2h.host.http.HttpRefusal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Set;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/**
 * What a request shows of its sender.
 *
 * @param fingerprint of a certificate whose key the client has proven to hold
 */
record Credentials(
        InetAddress address,
        @Nullable String tokenHash,
        @Nullable String fingerprint,
        @Nullable X509Certificate certificate) {
    private static final String BEARER = "Bearer ";

    static Credentials of(Request request) {
        InetAddress address =
                ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress()).getAddress();
        String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
        String tokenHash = header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? StoredTokens.hash(header.substring(BEARER.length()).strip())
                : null;
        X509Certificate[] chain =
                request.getAttribute(EndPoint.SslSessionData.ATTRIBUTE) instanceof EndPoint.SslSessionData tls
                        ? tls.peerCertificates()
                        : null;
        if (chain == null || chain.length == 0) {
            return new Credentials(address, tokenHash, null, null);
        }
        try {
            return new Credentials(
                    address,
                    tokenHash,
                    Hashing.sha256().hashBytes(chain[0].getEncoded()).toString(),
                    chain[0]);
        } catch (CertificateException e) {
            throw new HttpRefusal(HttpStatus.UNAUTHORIZED_401, "The client certificate cannot be read.");
        }
    }

    boolean showsOneOf(Set<String> fingerprints) {
        if (certificate == null || !fingerprints.contains(fingerprint)) {
            return false;
        }
        Instant now = Instant.now();
        return now.isAfter(certificate.getNotBefore().toInstant())
                && now.isBefore(certificate.getNotAfter().toInstant());
    }
}
