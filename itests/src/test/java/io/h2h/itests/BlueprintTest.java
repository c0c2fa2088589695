package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.BlueprintPlugins;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.Upload;
import io.h2h.itests.plugin.HoldEverything;
import io.h2h.itests.plugin.LateComponent;
import io.h2h.itests.plugin.Signer;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

public class BlueprintTest {
    private static final String CAMEL = "xmlns='http://camel.apache.org/schema/blueprint'";
    private static final String ONCE = "<from uri='timer:once?delay=0&amp;repeatCount=1'/>";
    private static final String ABSENT = "absent";

    @Rule(order = 0)
    public final Gateway gateway = SharedContainer.gateway();

    @Rule(order = 1)
    public final BlueprintPlugins plugins = new BlueprintPlugins(gateway);

    @Test
    public void aBareFileIsAStepWithNoJavaThatIsUpdatedStoppedAndRemoved() throws IOException {
        String route = "limit.xml/0.0.0/check";
        plugins.deploy("limit.xml", limit("reject", "VAL_014"));
        awaitState(route, "started");
        gateway.useProfile("steps: {screening: [XML_LIMIT]}");

        Answer answer = gateway.send(pain001(
                ownBank().withAmount(new BigDecimal("5000.00")), ownBank().withAmount(new BigDecimal("5000.01"))));
        assertThat(answer.statuses()).containsExactly("ACSC", "RJCT AM02");
        assertThat(answer.payments().get(1).explanation()).contains("5000.01 is above 5000.");
        assertThat(gateway.console().output("h2h:trace", answer.fileId())).contains("limit.xml/0.0.0");

        assertThat(gateway.console().output("h2h:route-stop", route)).contains("stopped");
        Upload waiting = gateway.upload(pain001(ownBank()));
        assertThat(waiting.awaitObstacle("SYS_001").toString()).contains("XML_LIMIT");
        gateway.console().output("h2h:route-start", route);
        assertThat(waiting.answer().verdict()).isEqualTo("ACSC");

        Path file = plugins.deploy("limit.xml", limit("hold", "VAL_016").replace("'check'", "'review'"));
        awaitState("limit.xml/0.0.0/review", "started");
        assertThat(stateOf(route)).isEqualTo(ABSENT);
        assertThat(gateway.send(pain001(ownBank().withAmount(new BigDecimal("5000.01"))))
                        .statuses())
                .containsExactly("PDNG NARR");

        Files.delete(file);
        awaitState("limit.xml/0.0.0/review", ABSENT);
        assertThat(gateway.console().output("h2h:steps")).doesNotContain("limit.xml");
    }

    @Test
    public void aBundlePublishesItsOwnProcessorAsAStepAndARouteAsAnEndpoint() throws IOException {
        plugins.install(
                "holder", "1.0.0", """
                <service interface='org.apache.camel.Processor'>
                  <service-properties><entry key='h2h.step.code' value='JAVA_HOLD'/></service-properties>
                  <bean class='%s'/>
                </service>""".formatted(HoldEverything.class.getName()) + context("""
                <route id='greet' h2h:endpoint='holder:greet'>
                  <from uri='direct:greet'/><transform><constant>hello</constant></transform>
                </route>"""), HoldEverything.class);
        Path out = gateway.newFile("greeting");
        plugins.install(
                "caller", "1.0.0", context("<route>" + ONCE + "<to uri='holder:greet'/>" + writeTo(out) + "</route>"));
        awaitContent(out, "hello");
        gateway.useProfile("steps: {screening: [JAVA_HOLD]}");

        assertThat(gateway.send(pain001(ownBank())).payments().get(0).explanation())
                .contains("Held in Java.");
    }

    @Test
    public void pluginsKeepTheirOwnBeansAndNamesAndLeaveNoClassLoaderBehind() throws IOException {
        Path ada = gateway.newFile("ada");
        Path bob = gateway.newFile("bob");
        String first = installSigner("ada", ada);
        String second = installSigner("bob", bob);
        awaitContent(ada, "by ada ada ada");
        awaitContent(bob, "by bob bob bob");
        assertThat(stateOf("h2h-finalize")).isEqualTo("started");
        assertThat(gateway.karaf().loadersOf(Signer.class.getName())).isEqualTo(2);

        Files.delete(ada);
        gateway.console().output("bundle:update", first);
        awaitContent(ada, "by ada ada ada");
        assertThat(gateway.send(pain001(ownBank())).verdict()).isEqualTo("ACSC");
        plugins.uninstall(first);
        plugins.uninstall(second);

        assertThat(gateway.console().output("h2h:routes")).doesNotContain("ada/", "bob/");
        gateway.karaf().awaitLoadersOf(Signer.class.getName(), 0);
    }

    @Test
    public void aNewVersionTakesOverWhenTheOldOneLeaves() throws IOException {
        Path out = gateway.newFile("version");
        String route =
                "<route id='tick'>" + ONCE + "<setBody><constant>%s</constant></setBody>" + writeTo(out) + "</route>";
        String old = plugins.install("ticker", "1.0.0", context(route.formatted("old")));
        awaitContent(out, "old");

        plugins.install("ticker", "2.0.0", context(route.formatted("new")));
        awaitState("ticker/2.0.0/tick", "standby");
        assertThat(out).hasContent("old");

        plugins.uninstall(old);
        awaitContent(out, "new");
    }

    @Test
    public void routesFollowAChangeOfConfiguration() throws IOException {
        Path out = gateway.newFile("configured");
        plugins.install(
                "configured",
                "1.0.0",
                """
                <cm:property-placeholder persistent-id='vendor.configured' update-strategy='reload'>
                  <cm:default-properties><cm:property name='word' value='before'/></cm:default-properties>
                </cm:property-placeholder>"""
                        + context("<route>" + ONCE + "<setBody><constant>{{word}} {{other:too}}</constant></setBody>"
                                + writeTo(out) + "</route>"));
        awaitContent(out, "before too");

        gateway.console().output("config:property-set", "-p", "vendor.configured", "word", "after");

        awaitContent(out, "after too");
    }

    @Test
    public void aMissingComponentIsNamedAndTheRouteStartsWheneverItArrives() throws IOException {
        Path out = gateway.newFile("late");
        String route = "patient.xml/0.0.0/wait";
        plugins.deploy(
                "patient.xml",
                context("<route id='wait'>" + ONCE.replace("timer", "late")
                        + "<setBody><constant>arrived</constant></setBody>" + writeTo(out) + "</route>"));
        patiently()
                .untilAsserted(() ->
                        assertThat(gateway.console().output("h2h:routes")).contains(route, "Missing component: late"));
        assertThat(gateway.log()).contains("The routes of patient.xml/0.0.0 wait. Missing component: late");
        assertRefused("Missing component: late", "h2h:route-start", route);

        String component = plugins.installComponent("late", LateComponent.class);
        awaitContent(out, "arrived");

        plugins.uninstall(component);
        awaitState(route, "waiting");
        Files.delete(out);
        plugins.installComponent("late", LateComponent.class);
        awaitContent(out, "arrived");
    }

    @Test
    public void whatIsNotSupportedIsRefusedByName() throws IOException {
        Map<String, String> refusals = new LinkedHashMap<>();
        String route = "<route id='r'><from uri='direct:a'/>%s</route>";
        refusals.put("<restConfiguration/>", "The element <restConfiguration> in <camelContext> is not supported");
        refusals.put(route.formatted("<loop/>"), "The element <loop> in <route> is not supported");
        refusals.put(
                route.formatted("<log message='m' marker='x'/>"), "The attribute marker of <log> is not supported");
        refusals.put(route.formatted("<to uri='controlbus:route'/>"), "The component controlbus is not supported");
        refusals.put(route.formatted("<process ref='nobody'/>"), "There is no bean 'nobody' in this bundle");
        refusals.put(route.formatted("<log message='{{unset}}'/>"), "The placeholder {{unset}} has no value");
        refusals.put(route.formatted("<to uri='direct:b?colour=red'/>"), "colour");
        refusals.put(
                route.formatted("<filter><simple>${body.payment.amount} > 5</simple><stop/></filter>"),
                "use <h2h:amount>");
        int serial = 0;
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            String bundle = plugins.install("refused" + ++serial, "1.0.0", context(refusal.getKey()));
            patiently()
                    .untilAsserted(() -> assertThat(gateway.console().output("bundle:diag", bundle))
                            .contains("Failure", refusal.getValue()));
        }
        assertThat(gateway.console().output("h2h:routes")).doesNotContain("refused");
    }

    @Test
    public void theHostsRoutesCannotBeStopped() throws IOException {
        assertRefused("is the host's own", "h2h:route-stop", "h2h-finalize");
        assertRefused("There is no route 'nothing'", "h2h:route-stop", "nothing");
        assertThat(stateOf("h2h-finalize")).isEqualTo("started");
    }

    private static String limit(String verdict, String code) {
        return """
                <ext:property-placeholder>
                  <ext:default-properties><ext:property name='limit' value='5000'/></ext:default-properties>
                </ext:property-placeholder>""" + context("""
                <route id='check' h2h:step='XML_LIMIT'>
                  <from uri='direct:check'/>
                  <split>
                    <simple>${body.open}</simple>
                    <filter>
                      <h2h:amount above='{{limit}}' currency='EUR'/>
                      <h2h:%s code='%s' detail='${body.payment.amount} is above {{limit}}.'/>
                    </filter>
                  </split>
                </route>""".formatted(verdict, code));
    }

    /** Every copy uses the same bean id, and the id and the endpoint of one of the host's routes. */
    private String installSigner(String name, Path out) throws IOException {
        String components = """
                <bean id='signer' class='%s'><argument value='%s'/></bean>
                <bean id='times' class='java.lang.Long' factory-method='decode'><argument value='1'/></bean>
                <routeContext id='signing' %s>
                  <route id='h2h-finalize'>
                    <from uri='direct:finalize'/>
                    <doTry>
                      <process ref='signer'/>
                      <doCatch><exception>%s</exception><setBody><constant>by</constant></setBody></doCatch>
                    </doTry>
                    <bean id='sign' ref='signer' method='sign'/>
                    <to uri='bean:signer?method=sign'/>
                    <setBody><method ref='signer' method='sign'/></setBody>
                    <setBody><simple>${body.text}</simple></setBody>
                  </route>
                </routeContext>""".formatted(Signer.class.getName(), name, CAMEL, Signer.Refusal.class.getName());
        String routes = "<routeContextRef ref='signing'/><route>" + ONCE.replace("=1", "=#times")
                + "<to uri='direct:finalize'/>" + writeTo(out) + "</route>";
        return plugins.install(name, "1.0.0", components + context(routes), Signer.class.getNestMembers());
    }

    private static String context(String routes) {
        return "<camelContext " + CAMEL + ">" + routes + "</camelContext>";
    }

    private static String writeTo(Path file) {
        return "<to uri='file:" + file.getParent() + "?fileName=" + file.getFileName() + "'/>";
    }

    private static void awaitContent(Path file, String text) {
        patiently().untilAsserted(() -> assertThat(file).hasContent(text));
    }

    private void awaitState(String route, String state) {
        patiently().untilAsserted(() -> assertThat(stateOf(route)).isEqualTo(state));
    }

    private String stateOf(String route) throws IOException {
        for (JsonNode listed : gateway.console().json("h2h:routes")) {
            if (listed.path("id").asText().equals(route)) {
                return listed.path("state").asText();
            }
        }
        return ABSENT;
    }

    private void assertRefused(String reason, String... command) throws IOException {
        Program.Result result = gateway.console().run(command);
        assertThat(result.status()).isNotZero();
        assertThat(result.text()).contains(reason);
    }
}
