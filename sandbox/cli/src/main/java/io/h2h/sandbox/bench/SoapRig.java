package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.ApiAccess;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.partner.SoapClient;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/** A node that posts to the in-process core, and good payments to send it by SOAP. */
final class SoapRig {

    final SoapClient client;

    private final InProcessCore core;
    private final Partner partner;
    private final Path folder;
    private final Random seeds;
    private long made;

    SoapRig(Sandbox sandbox, Partner partner, BenchSetup setup) throws IOException {
        this.partner = partner;
        Node node = sandbox.runningNode();
        folder = sandbox.folder();
        seeds = new Random(setup.seed());
        client = new SoapClient(node.ports().httpUrl(), new ApiAccess(sandbox.keys()).token());
        core = InProcessCore.await(node);
        core.postHere(new Configuration(sandbox.keys()));
    }

    GeneratedPayments payments(int count) {
        made += count;
        return new GeneratedPayments(
                seeds.nextLong(), count, 0, GeneratedPayments.References.ASCENDING, SandboxBank.today());
    }

    Path sealedFile(int count) throws IOException {
        GeneratedPayments payments = payments(count);
        Path plain = folder.resolve("payments.csv");
        Path sealed = folder.resolve(payments.tag() + ".csv.pgp");
        PaymentFile.CSV.write(plain, payments.tag(), payments);
        partner.seal(plain, sealed);
        return sealed;
    }

    /** Returns the file's id. */
    String submit(Path sealed) throws IOException {
        String name = sealed.getFileName().toString();
        SoapClient.Reply reply = client.submitFile(name, name, sealed);
        expect(reply.httpStatus() == 200, reply);
        return reply.text("id");
    }

    void expectEachPostedOnce() throws IOException {
        JsonNode totals = core.totals();
        expect(
                totals.path("postings").asLong() == made
                        && totals.path("repeats").asLong() == 0,
                made + " sent; " + totals);
    }

    static void expect(boolean holds, Object seen) throws IOException {
        if (!holds) {
            throw new IOException("FAILED: " + seen);
        }
    }

    /** Of sorted nanoseconds, in milliseconds. */
    static double percentile(long[] sorted, int percent) {
        return sorted[(int) ((sorted.length - 1L) * percent / 100)] / 1e6;
    }
}
