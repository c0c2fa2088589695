package io.h2h.sandbox;

import io.h2h.sandbox.partner.Mailbox;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The content of {@code sandbox.json}, on which scripts depend. Paths are absolute. */
record SandboxDescription(String jdbcUrl, String bankPublicKey, List<NodeEntry> nodes, PartnerEntry partner) {
    /** The pid is 0 while the node is stopped. */
    record NodeEntry(String home, long pid, String httpUrl) {}

    record PartnerEntry(
            String id,
            int sftpPort,
            String sftpUser,
            String sftpKey,
            String knownHosts,
            String pgpSecretKey,
            String apiToken) {}

    static SandboxDescription of(Sandbox sandbox) throws IOException {
        List<NodeEntry> nodes = new ArrayList<>();
        for (Node node : sandbox.nodes()) {
            nodes.add(new NodeEntry(
                    node.home().toString(),
                    node.daemon().process().map(ProcessHandle::pid).orElse(0L),
                    FormerHome.servesHttp(node) ? node.ports().httpUrl() : ""));
        }
        Mailbox mailbox = sandbox.nodes().get(0).mailbox();
        return new SandboxDescription(
                sandbox.postgres().jdbcUrl(),
                sandbox.keys().bankPublic().toString(),
                nodes,
                new PartnerEntry(
                        SandboxBank.PARTNER_ID,
                        mailbox.port(),
                        mailbox.user(),
                        mailbox.key().toString(),
                        mailbox.knownHosts().toString(),
                        sandbox.keys().partnerSecret().toString(),
                        new ApiAccess(sandbox.keys()).token()));
    }
}
