package io.h2h.flows.pattern;

import java.util.List;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContextAware;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.reifier.ProcessorReifier;
import org.apache.camel.support.PluginHelper;

/** Builds the parts of one step, as Camel would. */
final class Parts extends ProcessorReifier<ProcessorDefinition<?>> {
    Parts(Route route, ProcessorDefinition<?> definition) {
        super(route, definition);
    }

    /** Camel's own processor for the step. */
    @Override
    public Processor createProcessor() throws Exception {
        return CamelContextAware.trySetCamelContext(reifier(route, definition).createProcessor(), camelContext);
    }

    Processor steps() throws Exception {
        return createOutputsProcessor();
    }

    Processor stepsOf(List<ProcessorDefinition<?>> steps) throws Exception {
        return createOutputsProcessor(steps);
    }

    /** For a message that starts at these steps. */
    AsyncProcessor stepsAsRoute() throws Exception {
        return PluginHelper.getInternalProcessorFactory(camelContext)
                .addUnitOfWorkProcessorAdvice(camelContext, steps(), route);
    }

    Expression expression() {
        return expression(((ExpressionNode) definition).getExpression());
    }

    Expression expression(ExpressionDefinition expression) {
        return createExpression(expression);
    }

    Predicate predicate() {
        return predicate(((ExpressionNode) definition).getExpression());
    }

    Predicate predicate(ExpressionDefinition predicate) {
        return createPredicate(predicate);
    }

    Expression simple(String text) {
        Expression expression = camelContext.resolveLanguage("simple").createExpression(text);
        expression.init(camelContext);
        return expression;
    }

    AggregationStrategy strategy(String name) {
        return mandatoryLookup(name, AggregationStrategy.class);
    }

    /** Camel's own processor, with another expression. */
    Processor with(Expression expression) throws Exception {
        ((ExpressionNode) definition).setExpression(new ExpressionDefinition(expression));
        return createProcessor();
    }

    Processor withCondition(Predicate predicate) throws Exception {
        ((ExpressionNode) definition).setExpression(new ExpressionDefinition(predicate));
        return createProcessor();
    }
}
