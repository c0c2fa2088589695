package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import java.io.IOException;
import org.junit.Rule;
import org.junit.Test;

public class MissingStepTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aFileWaitsVisiblyWhileTheTransformBundleIsStoppedAndFinishesWhenItStarts() throws IOException {
        Upload upload;
        gateway.console().output("bundle:stop", "h2h-transform");
        try {
            upload = gateway.upload(pain001(ownBank(), otherBank()));

            assertThat(upload.awaitObstacle("SYS_001").at("/waitingFor/detail").asText())
                    .contains("TRANSFORM_INBOUND");
            assertThat(gateway.console().json("h2h:steps"))
                    .filteredOn(step -> step.path("state").asText().equals("missing"))
                    .extracting(step -> step.path("code").asText() + " " + step.path("filesWaiting"))
                    .containsExactly("TRANSFORM_INBOUND 1");
            assertThat(upload.isAnswered()).isFalse();
            assertThat(upload.postings()).isEmpty();
        } finally {
            gateway.console().output("bundle:start", "h2h-transform");
        }

        assertThat(upload.answer().statuses()).containsExactly("ACSC", "ACSP");
    }
}
