package io.h2h.itests;

import static io.h2h.itests.fixture.Browser.ENTER;
import static io.h2h.itests.fixture.Browser.TAB;
import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Browser;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Plugin;
import io.h2h.itests.fixture.Plugins;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Updates;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.util.List;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;

/** The web console in Chromium. */
public class WebConsoleTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>Ada</b> & \"Söhne\"";

    private static Browser browser;

    @Rule(order = 1)
    public final Gateway gateway = SharedContainer.gateway();

    @Rule(order = 2)
    public final Plugins plugins = new Plugins(gateway);

    @BeforeClass
    public static void startChromium() throws IOException {
        browser = new Browser();
    }

    @AfterClass
    public static void stopChromium() throws IOException {
        browser.close();
    }

    @Test
    public void oneUserProposesAReleaseAndCannotApproveItASecondDoesAndThePartnerGetsTheUpdate() throws IOException {
        gateway.useProfile("rules: [{field: amount, max: '0.001', currency: EUR, action: hold}]");
        PaymentOrder payment = payableTo(MARKUP);
        Upload upload = gateway.upload(pain001(payment));
        patiently().until(upload::isAnswered);
        String fileId = upload.listing().path("id").asText();

        logIn("admin");
        browser.press("/" + payment.reference() + ENTER);
        follow("a[href$='/payments/" + fileId + "-1']");
        assertThat(browser.text("#beneficiary")).isEqualTo(MARKUP);
        assertThat(browser.text("#state")).isEqualTo("Held");
        assertShowsMarkupAsText();
        follow(".notice a");
        browser.tabTo("[name=id]");
        assertShowsMarkupAsText();
        browser.press(" ");
        browser.tabTo("[value=RELEASE]");
        browser.press(" " + TAB + "Confirmed by phone" + ENTER);

        assertThat(browser.text("#approve:disabled ~ span")).contains("someone else must approve");
        String proposal = browser.script("return location.href").asText();
        // As from a page that was opened before, under another login.
        browser.script("document.getElementById('approve').disabled = false");
        follow("#approve");
        assertThat(browser.text("[role=alert]")).contains("another");
        assertThat(browser.text("#state")).isEqualTo("Open");
        assertThat(upload.postings()).isEmpty();

        logIn("approver");
        browser.open(proposal);
        follow("#approve");
        assertThat(browser.text("[role=status]")).isEqualTo("Approved: 1 released.");
        assertThat(Updates.awaitLast(gateway, fileId, payment).verdict()).isEqualTo("ACSC");
        assertThat(upload.postings()).hasSize(1);
        open("files/" + fileId);
        assertThat(browser.text("#timeline")).containsPattern("By approver: RELEASED.* of admin");
        assertShowsMarkupAsText();
        assertThat(browser.errors()).isEmpty();
    }

    @Test
    public void aFilesPageFollowsItsProgress() throws IOException {
        logIn("operator");
        open("partners/ACME");
        browser.click("[name=reason]");
        browser.press("Checking the balance" + ENTER);
        browser.text("#resume");
        try {
            String fileId = gateway.upload(pain001(ownBank(3)))
                    .awaitObstacle("FIN_009")
                    .path("id")
                    .asText();
            open("");
            assertThat(browser.text("#figures")).contains("paused by operator: Checking the balance");
            assertThat(gateway.console().output("h2h:today")).containsPattern(fileId + ".*BLOCKED");
            open("files/" + fileId);
            assertThat(browser.text("#paid")).isEqualTo("0");
            assertThat(gateway.console().output("h2h:search", fileId + "-2")).contains("READY");
        } finally {
            gateway.console().output("h2h:resume", "--partner", "ACME");
        }
        assertThat(browser.text("#state .COMPLETED")).isEqualTo("Completed");
        assertThat(browser.text("#paid")).isEqualTo("3");
    }

    @Test
    public void aDraftShowsItsDifferenceAndASecondUserPublishesIt() throws IOException {
        gateway.useProfile("concurrency: 17");
        logIn("operator");
        open("configuration/edit?partner=ACME");
        browser.script(
                "const yaml = document.querySelector('textarea'); yaml.value = yaml.value.replace(/(concurrency: \\D?)17/, '$123')");
        browser.click("[name=reason]");
        browser.press("A faster core" + ENTER);
        assertThat(browser.text(".added")).contains("concurrency", "23");
        assertThat(browser.count("#publish")).isZero();
        String draft = browser.script("return location.href").asText();

        logIn("approver");
        browser.open(draft);
        browser.click("#publish");
        assertThat(browser.text("[role=status]")).startsWith("Published");
        assertThat(gateway.console().output("h2h:config-export", "ACME")).containsPattern("concurrency: \\D?23");
    }

    @Test
    public void aCandidateIsRehearsedAndAViewerSeesEveryPageButNoAction() throws IOException {
        Plugin old = Plugin.named("shown");
        gateway.console().output("feature:install", plugins.offer(old).id());
        gateway.useProfile(old.profile());
        plugins.upgrade(plugins.offer(old.inVersion("2.0.0").with("narrative", "Wages")), "--candidate");
        String fileId = gateway.send(pain001(ownBank())).fileId();
        logIn("operator");
        open("plugins");
        browser.script(
                "document.querySelector('[name=files]').value = 1; document.querySelector('[name=version]').value = 'shown/2.0.0'");
        browser.click("#rehearse");
        assertThat(browser.text(".heading .HELD")).isEqualTo("Payments differ: 1");
        browser.photograph("rehearsal");

        logIn("viewer");
        for (String page : List.of(
                "",
                "files",
                "files/" + fileId,
                "payments/" + fileId + "-1",
                "review",
                "configuration",
                "changes/1",
                "partners",
                "partners/ACME",
                "plugins")) {
            open(page);
            assertThat(browser.count("main form[method=post], #problem"))
                    .as(page)
                    .isZero();
        }
        assertThat(browser.text("main")).contains("shown/2.0.0", "Payments differ: 1");
        browser.photograph("plugins");
        assertThat(browser.errors()).isEmpty();
    }

    private void logIn(String user) throws IOException {
        open("login");
        browser.tabTo("[name=user]");
        browser.press(user + TAB + gateway.password(user) + ENTER);
        assertThat(browser.text("#user")).isEqualTo(user);
    }

    private void open(String page) throws IOException {
        browser.open(gateway.httpUrl() + "/console/" + page);
    }

    private static void follow(String selector) throws IOException {
        browser.tabTo(selector);
        browser.press(ENTER);
    }

    private static void assertShowsMarkupAsText() throws IOException {
        assertThat(browser.text("main")).contains(MARKUP);
        assertThat(browser.count("main img")).isZero();
    }

    private static PaymentOrder payableTo(String name) {
        PaymentOrder usual = ownBank();
        return new PaymentOrder(
                usual.reference(),
                usual.debitAccount(),
                usual.creditAccount(),
                usual.creditBank(),
                name,
                usual.amount(),
                usual.currency(),
                usual.valueDate(),
                usual.narrative());
    }
}
