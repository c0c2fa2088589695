package io.h2h.doctor;

import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Secrets;
import io.h2h.host.operator.Doctor.Level;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.Predicate;

/** The ports of this node, and their certificate. */
final class ListenerChecks {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int CONNECT_MILLIS = 2000;
    private static final Duration RENEW_WITHIN = Duration.ofDays(30);

    private ListenerChecks() {}

    static void check(Findings out, Installation node, Predicate<String> channelTypeIsUsed, Instant now) {
        Settings http = node.settings(Installation.HTTP);
        if (http.has("port")) {
            checkPort(
                    out, "HTTP for partners", Installation.HTTP, http.text("host", LOOPBACK), http.text("port"), true);
        } else if (channelTypeIsUsed.test("http")) {
            out.fail(
                    "Partners have HTTP channels, and this node has no port for them.",
                    "Set port in etc/io.h2h.http.cfg.");
        }
        checkOperators(out, node, http);
        if (node.has(Installation.MAILBOX)) {
            Settings mailbox = node.settings(Installation.MAILBOX);
            checkPort(
                    out,
                    "The mailbox",
                    Installation.MAILBOX,
                    mailbox.text("host", LOOPBACK),
                    mailbox.text("port", "2222"),
                    true);
        } else if (channelTypeIsUsed.test("mailbox")) {
            out.fail("Partners have mailboxes, and this node has no SFTP server.", "Write etc/io.h2h.mailbox.cfg.");
        }
        String console = node.settings("org.apache.karaf.shell").text("sshHost", "0.0.0.0");
        out.judge(
                Installation.isLoopback(console),
                Level.WARN,
                "The SSH console listens on " + console + ".",
                "Set sshHost = 127.0.0.1 in etc/org.apache.karaf.shell.cfg, unless a firewall guards it.");
        if (http.has("keyStore")) {
            checkKeyStore(out, http, now);
        } else if (node.has(Installation.HTTP)) {
            out.warn("HTTP has no TLS.", "Set keyStore and keyStorePassword in etc/io.h2h.http.cfg.");
        }
    }

    static void checkCertificate(Findings out, String subject, Instant start, Instant end, Instant now) {
        out.judge(
                !now.isBefore(start) && now.plus(RENEW_WITHIN).isBefore(end),
                now.isBefore(start) || now.isAfter(end) ? Level.FAIL : Level.WARN,
                "The certificate " + subject + " is valid from " + start + " until " + end + ".",
                "Renew it, replace the key store and run bundle:restart h2h-http.");
    }

    private static void checkOperators(Findings out, Installation node, Settings http) {
        if (http.text("operatorPaths", "").equalsIgnoreCase("shared")) {
            out.fail(
                    "Partners can reach the metrics and the web console.",
                    "Replace operatorPaths by an operatorPort in etc/io.h2h.http.cfg.");
        } else if (!http.has("operatorPort")) {
            out.warn(
                    "This node serves no metrics, health checks or web console.",
                    "Set operatorPort in etc/io.h2h.http.cfg.");
        } else {
            String host = http.text("operatorHost", LOOPBACK);
            checkPort(out, "HTTP for operators", Installation.HTTP, host, http.text("operatorPort"), false);
            if (!Installation.isLoopback(host)
                    && !node.settings("io.h2h.monitoring").has("token")) {
                out.warn(
                        "Whoever reaches the operators' port can read the metrics.",
                        "Set token in etc/io.h2h.monitoring.cfg.");
            }
        }
    }

    private static void checkPort(
            Findings out, String what, String file, String host, String port, boolean forPartners) {
        String where = " on " + host + ":" + port + ".";
        try (Socket socket = new Socket()) {
            InetAddress address = InetAddress.getByName(host);
            socket.connect(
                    new InetSocketAddress(
                            address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address,
                            Integer.parseInt(port.strip())),
                    CONNECT_MILLIS);
            out.judge(
                    !forPartners || !address.isLoopbackAddress(),
                    Level.WARN,
                    what + " listens" + where,
                    "Only this machine can reach that; set host in etc/" + file + ".cfg.");
        } catch (IOException | IllegalArgumentException e) {
            out.fail(
                    what + " does not listen" + where,
                    "Mend etc/" + file + ".cfg; data/log/karaf.log names the cause.");
        }
    }

    private static void checkKeyStore(Findings out, Settings http, Instant now) {
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(
                    new ByteArrayInputStream(Secrets.bytes(Secrets.reference(http, "keyStore"))),
                    Secrets.text(Secrets.reference(http, "keyStorePassword")).toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias) && store.getCertificateChain(alias) != null) {
                    for (X509Certificate link : Arrays.stream(store.getCertificateChain(alias))
                            .map(X509Certificate.class::cast)
                            .toList()) {
                        checkCertificate(
                                out,
                                link.getSubjectX500Principal().getName(),
                                link.getNotBefore().toInstant(),
                                link.getNotAfter().toInstant(),
                                now);
                    }
                }
            }
        } catch (IOException | GeneralSecurityException | GatewayException | InvalidSetting e) {
            out.fail(
                    "The key store cannot be opened: " + e.getMessage(),
                    "Mend keyStore and keyStorePassword in etc/io.h2h.http.cfg.");
        }
    }
}
