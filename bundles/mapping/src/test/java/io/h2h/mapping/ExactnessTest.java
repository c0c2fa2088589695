package io.h2h.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactnessTest {
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            jsonata ¦ a ¦ 9999999999999999.99
            jsonata ¦ a - b ¦ 0.01
            jsonata ¦ -a + 0.1 + 0.2 ¦ -9999999999999999.69
            jsonata ¦ -1234567890123456.78 * 3 ¦ -3703703670370370.34
            jsonata ¦ $number(cents) / 100 ¦ 1234567890123456.79
            jsonata ¦ a % 10 ¦ 9.99
            jsonata ¦ [a = b, a > b, b in [a], a = 9999999999999999.990] ¦ [false, true, false, true]
            jsonata ¦ $sum([a, b]) ¦ 19999999999999999.97
            jsonata ¦ [$max([b, a]), $min([a, b]), $average([a, b])] ¦ [9999999999999999.99, 9999999999999999.98, 9999999999999999.985]
            jsonata ¦ [$floor(a), $abs(-a), $round(b, 1)] ¦ [9999999999999999, 9999999999999999.99, 10000000000000000]
            jsonata ¦ $power(10, -2) * $number(cents) ¦ 1234567890123456.79
            jsonata ¦ $string(a) & ' ' & 1e21 ¦ 9999999999999999.99 1000000000000000000000
            jsonata ¦ $formatNumber(a, '#,##0.00') ¦ 9,999,999,999,999,999.99
            jsonata ¦ $lookup($, 'a') ¦ 9999999999999999.99
            jsonata ¦ $reduce([a, b], function($x, $y) {$x + $y}) ¦ 19999999999999999.97
            jsonata ¦ [$single([a]), $distinct(a), $append(a, none), $clone($).a] ¦ [9999999999999999.99, 9999999999999999.99, 9999999999999999.99, 9999999999999999.99]
            jsonata ¦ $map([cents], $number) ¦ 123456789012345679
            jsonata ¦ $round(?, 2)(a) ¦ 9999999999999999.99
            jsonata ¦ $sort([a, 1, b]) ¦ [1, 9999999999999999.98, 9999999999999999.99]
            jsonata ¦ [a, 1, b]^($) ¦ [1, 9999999999999999.98, 9999999999999999.99]
            jsonata ¦ ($ ~> |$|{'c': a - b}|).[a, c] ¦ [9999999999999999.99, 0.01]
            jsonata ¦ $substring(cents, 1 + 1, 6 / 2) & $count([1..3]) ¦ 3453
            jolt ¦ @(1,a) ¦ 9999999999999999.99
            jolt ¦ =doubleSum(@(1,a),@(1,b)) ¦ 19999999999999999.97
            jolt ¦ =doubleSubtract(@(1,a),1234567890123456.78) ¦ 8765432109876543.21
            jolt ¦ =divide(@(1,cents),100) ¦ 1234567890123456.79
            jolt ¦ =multiply(@(1,a),3) ¦ 29999999999999999.97
            jolt ¦ =toDouble(@(1,cents)) ¦ 123456789012345679
            jolt ¦ =max(@(1,b),@(1,a)) ¦ 9999999999999999.99
            jolt ¦ =concat(@(1,a),' ',0.10) ¦ 9999999999999999.99 0.10
            xslt ¦ a ¦ 9999999999999999.99
            xslt ¦ xs:decimal(a) - xs:decimal(b) ¦ 0.01
            xslt ¦ xs:decimal(cents) div 100 ¦ 1234567890123456.79
            xslt ¦ sum((a, b) ! xs:decimal(.)) ¦ 19999999999999999.97
            xslt ¦ format-number(xs:decimal(a) * 3, '0.00') ¦ 29999999999999999.97
            xslt ¦ xs:decimal(a) > xs:decimal(b), count(*) > 1, bad = 'x' ¦ true true false
            xslt ¦ substring(cents, 2, string-length(bad) - 1), *[position() = last()] != '' ¦ 234 true
            xslt ¦ xs:date('2027-01-04') + xs:dayTimeDuration(concat('P', count(a), 'D')) ¦ 2027-01-05
            """)
    void eighteenDigitsSurvive(String engine, String expression, String expected) {
        assertThat(Engines.evaluate(engine, expression)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            jsonata ¦ b / 3 ¦ no exact result
            jsonata ¦ a / 0 ¦ no exact result
            jsonata ¦ $number(bad) ¦ '12,5' is not a number
            jsonata ¦ $map([bad], function($x) {$number($x)}) ¦ '12,5' is not a number
            jsonata ¦ cents / 100 ¦ '123456789012345679' beside /
            jsonata ¦ $sqrt(2) ¦ not exact
            jsonata ¦ $power(2, 0.5) ¦ whole number
            jsonata ¦ $eval('0.1 + 0.2') ¦ not available
            jsonata ¦ $number('1e999999999') ¦ more than 200 digits
            jolt ¦ =divide(@(1,b),3) ¦ no exact result
            jolt ¦ =divide(@(1,bad),100) ¦ '12,5' is not a number
            jolt ¦ =divide(@(1,none),100) ¦ lacks a number
            jolt ¦ =toLong(@(1,a)) ¦ not a whole number
            jolt ¦ =devide(@(1,a),100) ¦ 'devide' is not known
            xslt ¦ a - b ¦ floating point
            xslt ¦ cents div 100 ¦ floating point
            xslt ¦ string(number(a)) ¦ floating point
            xslt ¦ sum((a, b)) ¦ floating point
            xslt ¦ max((a, b)) ¦ floating point
            xslt ¦ format-number(a, '0.00') ¦ floating point
            xslt ¦ xs:decimal(a) * 1e2 ¦ floating point
            xslt ¦ a > 100 ¦ floating point
            xslt ¦ (a, b) = (100, 200) ¦ floating point
            xslt ¦ -a ¦ floating point
            xslt ¦ for-each(a, number#1) ¦ not available
            xslt ¦ for-each(a, function($x) {$x * 2}) ¦ not available
            xslt ¦ xs:decimal(a) div 3 ¦ could round
            xslt ¦ xs:decimal(bad) ¦ 12,5
            """)
    void whatCannotBeExactIsRefused(String engine, String expression, String cause) {
        assertThatThrownBy(() -> Engines.evaluate(engine, expression))
                .isInstanceOf(TransformFailure.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <xsl:variable name="v" select="/*/a * 2"/> ¦ <r><xsl:value-of select="$v"/></r>
            <xsl:function name="f:f"><xsl:param name="x"/><xsl:sequence select="$x * 2"/></xsl:function> ¦ <r><xsl:value-of select="f:f(a)"/></r>
            <xsl:template name="t"><r><xsl:value-of select="a * 2"/></r></xsl:template> ¦ <xsl:call-template name="t"/>
            <xsl:template match="a" mode="m"><r x="{. * 2}"/></xsl:template> ¦ <xsl:apply-templates mode="m"/>
            <xsl:template match="a[. > 5]"><r/></xsl:template> ¦ <xsl:apply-templates/>
            <xsl:key name="k" match="a" use=". * 2"/> ¦ <r><xsl:value-of select="key('k', b)"/></r>
            <xsl:output/> ¦ <r xsl:version="1.0"><xsl:value-of select="a * 2"/></r>
            """)
    void floatingPointIsFoundAnywhereInAStylesheet(String declarations, String body) {
        TransformSpec spec =
                new TransformSpec("xslt", Engines.stylesheet(declarations, body), TransformSpec.DEFAULT_TIME_LIMIT);
        assertThatThrownBy(() -> Engines.WORKERS.check(spec)).hasMessageContaining("floating point");
    }

    @Test
    void anyAmountsAreMultipliedAndAddedAsDecimals() {
        Random random = new Random(5);
        List<Object> records = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            BigDecimal a = BigDecimal.valueOf(random.nextLong() / 10, random.nextInt(6));
            BigDecimal b = BigDecimal.valueOf(random.nextInt(), random.nextInt(3));
            records.add(Map.of("a", a, "b", b));
            expected.add(new BigDecimal(
                    a.multiply(b).add(a.movePointLeft(2)).stripTrailingZeros().toPlainString()));
        }
        assertThat(Engines.WORKERS.applyToEach(Engines.spec("jsonata", "a * b + a / 100"), records, Map.of()))
                .isEqualTo(expected);
    }
}
