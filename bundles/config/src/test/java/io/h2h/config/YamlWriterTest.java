package io.h2h.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.host.config.Partner;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class YamlWriterTest {
    @Test
    void anyDocumentIsReadBackAsItWasWritten() {
        RandomDocument documents = new RandomDocument(2);
        for (int i = 0; i < 300; i++) {
            Document document = Samples.read(documents.next());
            String written =
                    YamlWriter.write(Outline.document(document.bank().map(Located::value), partners(document)));
            Document again = Samples.read(written);
            assertThat(partners(again)).as(written).isEqualTo(partners(document));
            assertThat(again.bank().map(Located::value))
                    .as(written)
                    .isEqualTo(document.bank().map(Located::value));
        }
    }

    @Test
    void aPartnerReadsAsAnOperatorWouldWriteIt() {
        Partner partner = Samples.firstPartner(
                Samples.acme(
                        "debitAccounts: [0010]\nchannels: [{type: x, token: 'env:T'}]\nprofiles: [{steps: {screening: [{X: {a: NO}}]}}]"));
        assertThat(YamlWriter.write(Outline.document(Optional.empty(), List.of(partner))))
                .isEqualTo("""
                partners:
                  - id: ACME
                    name: ACME
                    enabled: true
                    debitAccounts: ["0010"]
                    pgpKeys:
                      - |
                        -----BEGIN PGP PUBLIC KEY BLOCK-----

                        keyACME
                        -----END PGP PUBLIC KEY BLOCK-----
                    channels:
                      - {name: x, type: x, enabled: true, messageType: PAYMENT, token: "env:T"}
                    profiles:
                      - messageType: PAYMENT
                        environment: any
                        batchSize: 2000
                        concurrency: 64
                        maxRetries: 10
                        ownBankOnly: false
                        singlePayments: false
                        steps:
                          intake: [PGP_DECRYPT, FILE_VALIDATE, TRANSFORM_INBOUND, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]
                          screening:
                            - X: {a: "NO"}
                          posting: [FINACLE_POST, EMIT_AUDIT]
                          reporting: [TRANSFORM_ACK, PGP_ENCRYPT, DELIVER_ACK]
                """);
    }

    private static List<Partner> partners(Document document) {
        return document.partners().stream()
                .map(draft -> draft.value().partner())
                .toList();
    }
}
