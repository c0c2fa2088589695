package io.h2h.mapping.worker;

import java.math.BigDecimal;
import java.util.Set;
import net.sf.saxon.PreparedStylesheet;
import net.sf.saxon.event.Sink;
import net.sf.saxon.expr.ArithmeticExpression;
import net.sf.saxon.expr.BinaryExpression;
import net.sf.saxon.expr.ComparisonExpression;
import net.sf.saxon.expr.Component;
import net.sf.saxon.expr.Expression;
import net.sf.saxon.expr.Literal;
import net.sf.saxon.expr.Operand;
import net.sf.saxon.expr.SystemFunctionCall;
import net.sf.saxon.expr.compat.ArithmeticExpression10;
import net.sf.saxon.expr.compat.GeneralComparison10;
import net.sf.saxon.expr.parser.Token;
import net.sf.saxon.functions.hof.FunctionLiteral;
import net.sf.saxon.functions.hof.UserFunctionReference;
import net.sf.saxon.s9api.XsltExecutable;
import net.sf.saxon.trace.ExpressionPresenter;
import net.sf.saxon.trans.KeyDefinition;
import net.sf.saxon.trans.KeyDefinitionSet;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.AtomicType;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.value.DecimalValue;

/**
 * Refuses a compiled stylesheet that calls outside, or could calculate with doubles, as XPath does with any node that
 * is not cast. It poses as Saxon's explainer, which is shown every expression.
 */
final class XPathAudit extends ExpressionPresenter {
    private static final Set<String> CLOSED = Set.of(
            "doc",
            "document",
            "doc-available",
            "stream-available",
            "unparsed-text",
            "unparsed-text-lines",
            "unparsed-text-available",
            "json-doc",
            "collection",
            "uri-collection",
            "function-lookup",
            "environment-variable",
            "available-environment-variables",
            "system-property",
            "available-system-properties",
            "parse-json",
            "xml-to-json",
            "random-number-generator",
            "avg");
    private static final Set<String> CALCULATING =
            Set.of("sum", "min", "max", "abs", "round", "round-half-to-even", "floor", "ceiling", "format-number");
    /** XPath declares their positions as doubles. */
    private static final Set<String> POSITIONAL = Set.of("substring", "subsequence");
    /** Saxon keeps this many more places in a quotient than the dividend has. */
    private static final int QUOTIENT_PLACES = 18;

    private XPathAudit(XsltExecutable stylesheet) {
        super(
                stylesheet.getProcessor().getUnderlyingConfiguration(),
                new Sink(stylesheet.getProcessor().getUnderlyingConfiguration().makePipelineConfiguration()));
    }

    static void check(XsltExecutable stylesheet) throws XPathException {
        PreparedStylesheet compiled = stylesheet.getUnderlyingCompiledStylesheet();
        compiled.explain(new XPathAudit(stylesheet));
        // The explanation leaves out global variables and keys.
        for (Component component :
                compiled.getTopLevelPackage().getComponentIndex().values()) {
            if (component.getActor().getBody() != null) {
                inspectAll(component.getActor().getBody());
            }
        }
        for (KeyDefinitionSet keys :
                compiled.getTopLevelPackage().getKeyManager().getAllKeyDefinitionSets()) {
            for (KeyDefinition key : keys.getKeyDefinitions()) {
                inspectAll(key.getUse());
                inspectAll(key.getMatch());
            }
        }
    }

    @Override
    public int startElement(String name, Expression expression) {
        inspect(expression);
        return super.startElement(name, expression);
    }

    private static void inspectAll(Expression expression) {
        inspect(expression);
        expression.operands().forEach(operand -> inspectAll(operand.getChildExpression()));
    }

    private static void inspect(Expression expression) {
        if (expression instanceof FunctionLiteral || expression instanceof UserFunctionReference) {
            throw refusal(expression, "a function as a value is not available");
        }
        if (expression instanceof SystemFunctionCall call && CLOSED.contains(nameOf(call))) {
            throw refusal(expression, nameOf(call) + "() is not available");
        }
        if (!isExact(expression) && !isPosition(expression)) {
            throw refusal(
                    expression,
                    "it calculates with floating point, which is not exact; use version=\"3.0\", and put xs:decimal()"
                            + " around each value in a calculation or a comparison with a number");
        }
        if (expression instanceof ArithmeticExpression division
                && division.getOperator() == Token.DIV
                && !dividesExactly(division.getRhsExpression())) {
            throw refusal(expression, "div could round; divide only by a number such as 100 or 8, or use idiv and mod");
        }
        for (Operand operand : expression.operands()) {
            // Saxon explains these without showing them.
            if (operand.getChildExpression() instanceof Literal
                    || operand.getChildExpression() instanceof UserFunctionReference) {
                inspect(operand.getChildExpression());
            }
        }
    }

    private static boolean isExact(Expression expression) {
        AtomicType type = typeOf(expression);
        if (type.equals(BuiltInAtomicType.DOUBLE) || type.equals(BuiltInAtomicType.FLOAT)) {
            return false;
        }
        if (expression instanceof ArithmeticExpression10) {
            return false;
        }
        if (expression instanceof ArithmeticExpression sum) {
            return isKnown(sum.getLhsExpression()) && isKnown(sum.getRhsExpression());
        }
        if (expression instanceof BinaryExpression pair
                && (expression instanceof ComparisonExpression || expression instanceof GeneralComparison10)) {
            Expression left = pair.getLhsExpression();
            Expression right = pair.getRhsExpression();
            return (isKnown(left) || !isDecimal(right)) && (isKnown(right) || !isDecimal(left));
        }
        return !(expression instanceof SystemFunctionCall call && CALCULATING.contains(nameOf(call)))
                || isKnown(call.getArg(0));
    }

    private static boolean isPosition(Expression expression) {
        Expression part = expression;
        for (Expression whole = part.getParentExpression(); whole != null; whole = whole.getParentExpression()) {
            if (whole instanceof SystemFunctionCall call
                    && POSITIONAL.contains(nameOf(call))
                    && !call.getArg(0).equals(part)) {
                return true;
            }
            part = whole;
        }
        return false;
    }

    private static boolean dividesExactly(Expression divisor) {
        if (!(divisor instanceof Literal literal && literal.getGroundedValue() instanceof DecimalValue number)) {
            return false;
        }
        try {
            BigDecimal value = number.getDecimalValue();
            return BigDecimal.ONE.divide(new BigDecimal(value.unscaledValue())).scale() <= QUOTIENT_PLACES;
        } catch (ArithmeticException e) {
            return false;
        }
    }

    /** Whether its type is certain before it runs, and so cannot turn out to be untyped text. */
    private static boolean isKnown(Expression expression) {
        AtomicType type = typeOf(expression);
        return type instanceof BuiltInAtomicType
                && !type.equals(BuiltInAtomicType.ANY_ATOMIC)
                && !type.equals(BuiltInAtomicType.UNTYPED_ATOMIC);
    }

    private static boolean isDecimal(Expression expression) {
        return typeOf(expression) instanceof BuiltInAtomicType type && type.isNumericType();
    }

    private static AtomicType typeOf(Expression expression) {
        return expression.getItemType().getPrimitiveItemType() instanceof AtomicType type
                ? type
                : BuiltInAtomicType.ANY_ATOMIC;
    }

    private static String nameOf(SystemFunctionCall call) {
        return call.getFunctionName().getLocalPart();
    }

    private static Refusal refusal(Expression expression, String cause) {
        return new Refusal(cause + XsltProgram.inLine(expression.getLocation().getLineNumber()));
    }
}
