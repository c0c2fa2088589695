package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.partner.Keyring;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Many partners, each with a Curve25519 key and a directory channel of its own. */
final class PartnerCrowd implements Closeable {
    record Member(String key, Path inbox, Path outbox) {}

    private final Keyring keyring = new Keyring();
    private final List<Member> members = new ArrayList<>();
    private final Sandbox sandbox;
    private final String bankKey;

    PartnerCrowd(Sandbox sandbox) throws IOException {
        this.sandbox = sandbox;
        bankKey = keyring.importKey(sandbox.keys().bankPublic());
    }

    /** Makes so many partners and applies them. They post to the in-process core. */
    List<Member> enrol(int count) throws IOException {
        Configuration configuration = new Configuration(sandbox.keys());
        configuration.postThrough("memory");
        ArrayNode partners = configuration.document().withArrayProperty("partners");
        while (members.size() < count) {
            String id = "P" + members.size();
            Path folder = sandbox.folder().resolve("bench").resolve(id);
            Member member = new Member(
                    keyring.generate(id, Keyring.KeyType.CURVE25519),
                    Files.createDirectories(folder.resolve("inbox")),
                    Files.createDirectories(folder.resolve("outbox")));
            Path publicKey = folder.resolve("public.asc");
            keyring.exportPublic(member.key(), publicKey);
            ObjectNode partner = partners.get(0).<ObjectNode>deepCopy().put("id", id);
            partner.putArray("pgpKeys").add("file:" + publicKey);
            partner.putArray("channels")
                    .addObject()
                    .put("type", "directory")
                    .put("inbox", member.inbox().toString())
                    .put("outbox", member.outbox().toString());
            partners.add(partner);
            members.add(member);
        }
        configuration.applyThrough(sandbox.runningNode().console());
        return members;
    }

    void seal(Member sender, Path plain, Path sealed) throws IOException {
        keyring.seal(plain, sealed, sender.key(), bankKey);
    }

    void open(Path sealed, Path plain) throws IOException {
        keyring.open(sealed, plain, bankKey);
    }

    @Override
    public void close() throws IOException {
        keyring.close();
    }
}
