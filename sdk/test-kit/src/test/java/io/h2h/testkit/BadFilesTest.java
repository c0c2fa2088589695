package io.h2h.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import org.junit.jupiter.api.Test;

class BadFilesTest {
    @Test
    void onlyAFaultOfTheFileCountsAsARefusal() throws Exception {
        assertThat(fuzzEndingIn(ErrorCode.FILE_001)).isEqualTo(3);
        assertThatThrownBy(() -> fuzzEndingIn(ErrorCode.VAL_013)).hasMessageContaining("ends in VAL_013");
    }

    @Test
    void aReaderThatNeverGivesUpFails() {
        assertThatThrownBy(BadFiles.endless("a", "b")::readAllBytes).hasMessageContaining("Still reading");
    }

    private static int fuzzEndingIn(ErrorCode code) throws Exception {
        return BadFiles.fuzz(1, 3, random -> {
            throw new GatewayException(code, "It is wrong.");
        });
    }
}
