package ${package};

import static io.h2h.testkit.SamplePayments.payment;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.testkit.StepRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReferenceCheckTest {
    private final ReferenceCheck step = new ReferenceCheck();

    @Test
    void rejectsOnlyThePaymentWithoutThePrefix() throws Exception {
        List<PaymentEntry> entries = new StepRun()
                .forPartner("${partner}")
                .withSettings(Map.of("prefix", "PO-"))
                .callWith(step, payment("PO-1", "10.00"), payment("LUNCH", "12.50"));

        assertNull(entries.get(0).problem());
        assertTrue(entries.get(1).isRejected());
        assertEquals(
                "Line 2: reference 'LUNCH' must start with 'PO-'.",
                entries.get(1).problem().detail());
    }

    @Test
    void refusesAMisspeltOrEmptySetting() {
        assertThrows(InvalidSetting.class, () -> step.check(new Settings(Map.of("prefx", "PO-"))));
        assertThrows(InvalidSetting.class, () -> step.check(new Settings(Map.of("prefix", ""))));
    }
}
