package io.h2h.flows;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.InvalidSetting;
import io.h2h.flows.plan.Plan;
import io.h2h.host.config.Phase;
import org.junit.jupiter.api.Test;

class PlanTest {
    private static final String HOSTS = "hosts: ['http://svc.example:8080/api']\n";

    @Test
    void whatIsUnsafeOrUnboundedIsRefusedWithItsPlace() {
        """
        {bean: {ref: x}}                                          | 'steps/0/bean' is not allowed
        {to: 'exec:date'}                                         | 'steps/0/to' has an address that is not allowed
        {to: 'file:out'}                                          | is not allowed
        {toD: 'language:simple:${body}'}                          | is not allowed
        {to: 'finacle:postPayment'}                               | is not allowed
        {to: 'http://other.example:8080/api'}                     | 'hosts'
        {to: 'http://svc.example:8081/api'}                       | 'hosts'
        {to: 'http://svc.example:8080/api2'}                      | 'hosts'
        {to: 'http://svc.example:8080/api/../x'}                  | 'hosts'
        {to: 'direct:missing'}                                    | names none of the routes
        {to: 'intake:file'}                                       | for: file
        {to: 'event:publish?eventCode=PAYMENT_POSTED'}            | starts with FLOW_
        {setBody: {groovy: '1'}}                                  | 'steps/0/setBody/groovy' is not known
        {setBody: {language: {language: bean, expression: x}}}    | must be jsonata
        {setBody: {simple: '${bean:x}'}}                          | may not use
        {setBody: {simple: '${env.HOME}'}}                        | may not use
        {setBody: {simple: '${body.toString()}'}}                 | may not use
        {setBody: {simple: '${${body}}'}}                         | may not use
        {setBody: {header: '${sys.user.dir}'}}                    | may not use
        {setBody: {constant: 'resource:file:x'}}                  | may not load
        {filter: {simple: '${body} is String'}}                   | 'is'
        {convertBodyTo: java.io.File}                             | must be String
        {setProperty: {name: h2h.leg, constant: x}}               | 'steps/0/setProperty/name'
        {split: {simple: '${body}', aggregationStrategy: '#class:X', steps: [stop: {}]}} | must be list
        {doTry: {steps: [stop: {}, doFinally: {steps: [stop: {}]}]}} | 'steps/0/doTry/steps/1/doFinally' belongs beside
        {aggregate: {completionSize: 2, steps: [aggregate: {correlationExpression: {constant: a}, completionSize: 2, steps: [stop: {}]}]}} | aggregate again
        {filter: {simple: '${body[amount]} > 10,000'}}            | with a comma
        {throttle: {constant: 0}}                                 | from 1 to
        {throttle: {constant: 1, timePeriodMillis: 0}}            | above zero
        {sample: {samplePeriod: 0}}                               | above zero
        {delay: {constant: 3600001}}                              | to 3600000
        {loop: {constant: 10001, steps: [stop: {}]}}              | to 10000
        {aggregate: {correlationExpression: {constant: a}, steps: [stop: {}]}} | has no bound
        """.lines().map(row -> row.split(" *\\| ")).forEach(row -> assertThatThrownBy(
                        () -> plan(HOSTS + "steps: [" + row[0] + "]"), row[0])
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(row[1]));
    }

    @Test
    void stateAndOutsideCallsBelongInScreening() {
        Plan stateful = plan("steps: [claimCheck: {operation: Push}]");

        stateful.checkPlace(Phase.SCREENING);
        plan("steps: [to: 'payment:hold']").checkPlace(Phase.INTAKE);
        assertThatThrownBy(() -> stateful.checkPlace(Phase.INTAKE)).hasMessageContaining("belongs in screening");
        assertThatThrownBy(() -> stateful.checkPlace(Phase.POSTING)).isInstanceOf(InvalidSetting.class);
        assertThatThrownBy(() -> plan(HOSTS + "for: file\nsteps: [stop: {}]")).hasMessageContaining("signature");
    }

    private static Plan plan(String yaml) {
        return Plan.of(StandInHost.flow(1, yaml));
    }
}
