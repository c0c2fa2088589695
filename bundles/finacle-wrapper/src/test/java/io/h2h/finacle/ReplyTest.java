package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.IDENTIFIER;
import static io.h2h.finacle.Fixtures.POSTED;
import static io.h2h.finacle.Fixtures.errorBody;
import static io.h2h.finacle.Fixtures.reply;
import static io.h2h.finacle.Fixtures.transferBody;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.h2h.api.Settings;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ReplyTest {
    private static final String OURS = "U1";
    private static final String DOUBT = "doubt";
    private static final String REFERENCE = "2027-01-04/M4";
    private static final String NO_FUNDS = "<ErrorCode>E0015</ErrorCode><ErrorDesc>No funds</ErrorDesc>";
    private static final ErrorMap ERRORS = ErrorMap.read(new Settings(Map.of("error.000", "none")));
    private static final XmlParser PARSER = new XmlParser(1);

    static Stream<Arguments> replies() {
        return Stream.of(
                arguments(REFERENCE, "SUCCESS", POSTED),
                arguments("M4", "SUCCESS", POSTED.replace("2027-01-04T00:00:00.000", "null")),
                arguments(REFERENCE, "SUCCESS", POSTED + "<Error/>"),
                arguments(REFERENCE, "SUCCESS", transferBody(IDENTIFIER, "<ErrorCode>null</ErrorCode>")),
                arguments(
                        REFERENCE, "SUCCESS", transferBody(IDENTIFIER, "<Transferred>Y</Transferred><Sol>9999</Sol>")),
                arguments(REFERENCE, "SUCCESS", transferBody(IDENTIFIER, "<errCode>000</errCode><errMsg>OK</errMsg>")),
                arguments("FIN_003", "FAILURE", errorBody("GF4", "GF3")),
                arguments("FIN_001", "SUCCESS", transferBody("", NO_FUNDS)),
                arguments("FIN_001", "SUCCESS", transferBody(IDENTIFIER.replace("M4", "null"), NO_FUNDS)),
                arguments(
                        "FIN_001", "SUCCESS", transferBody("", "<STATUS>FAILED</STATUS><RESP_CODE>E0015</RESP_CODE>")),
                arguments(DOUBT, "FAILURE", POSTED),
                arguments(DOUBT, "null", POSTED),
                arguments(DOUBT, "SUCCESS", ""),
                arguments(DOUBT, "SUCCESS", POSTED + POSTED),
                arguments(DOUBT, "SUCCESS", POSTED.replace("M4", "null")),
                arguments(DOUBT, "SUCCESS", POSTED + errorBody("GF4")),
                arguments(DOUBT, "SUCCESS", POSTED + errorBody("000")),
                arguments(DOUBT, "SUCCESS", POSTED + "<Error><FISystemException/></Error>"),
                arguments(DOUBT, "SUCCESS", transferBody(IDENTIFIER, NO_FUNDS)),
                arguments(DOUBT, "SUCCESS", transferBody(IDENTIFIER, "E0015")),
                arguments(DOUBT, "SUCCESS", transferBody(IDENTIFIER, "<ERR_MSG>Limit</ERR_MSG>")),
                arguments(DOUBT, "SUCCESS", transferBody(IDENTIFIER, "<Error><Code>X1</Code></Error>")),
                arguments(DOUBT, "SUCCESS", transferBody(IDENTIFIER, "<Outcome>Failure</Outcome>")),
                arguments(DOUBT, "SUCCESS", transferBody("", NO_FUNDS + "<tranId>M4</tranId>")),
                arguments(DOUBT, "SUCCESS", transferBody("", NO_FUNDS + "<TRAN_ID>M4</TRAN_ID>")),
                arguments(DOUBT, "FAILURE", errorBody("GF4", "SYS")),
                arguments(DOUBT, "FAILURE", errorBody("GF4", "null")),
                arguments(DOUBT, "FAILURE", errorBody()),
                arguments(DOUBT, "PENDING", errorBody("GF4")));
    }

    @ParameterizedTest
    @MethodSource("replies")
    void aReplyProvesOnlyWhatItSays(String expected, String status, String body) {
        assertThat(verdict(reply(OURS, status, body), Dialect.HTTP)).isEqualTo(expected);
        assertThat(verdict(reply("U2", status, body), Dialect.HTTP)).isEqualTo(DOUBT);
        assertThat(verdict(soap("<return>" + reply(OURS, status, body) + "</return>"), Dialect.SOAP10))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"GF3,RESP_CODE", "GF3,Remark", "W17,RESP_CODE", "W17,Remark"})
    void aCodeThatIsMappedToDoubtKeepsAReplyFromCountingAsPosted(String code, String field) throws IOException {
        ErrorMap cautious = ErrorMap.read(new Settings(Map.of("error." + code, "doubt")));
        String xml = reply(OURS, "SUCCESS", transferBody(IDENTIFIER, "<%s>%s</%1$s>".formatted(field, code)));

        Reply reply = Reply.read(xml.getBytes(UTF_8), new Request(OURS, "", Dialect.HTTP), PARSER, cautious);

        assertThat(reply.postingReference()).isNull();
        assertThat(reply.rejection()).isNull();
    }

    @Test
    void anEnvelopeMustHoldOneResultAndNoFault() {
        String result = "<return><![CDATA[\n<?xml version=\"1.0\"?>" + reply(OURS, "SUCCESS", POSTED) + "]]></return>";

        assertThat(verdict(soap(result), Dialect.SOAP11)).isEqualTo(REFERENCE);
        assertThat(verdict(soap(result + result), Dialect.SOAP11)).isEqualTo(DOUBT);
        assertThat(verdict(soap("<return/>"), Dialect.SOAP11)).isEqualTo(DOUBT);
        assertThat(verdict(soap(result).replace("</s:Body>", "<s:Fault/></s:Body>"), Dialect.SOAP11))
                .isEqualTo(DOUBT);
    }

    /** Whatever is called posted or rejected is read again, by another parser and the rules in their plainest form. */
    @Test
    void noMutatedReplyIsFalselyPostedOrRejected() throws Exception {
        List<String> seeds = List.of(
                reply(OURS, "SUCCESS", POSTED),
                reply(OURS, "FAILURE", errorBody("GF4", "GF3")),
                reply(OURS, "SUCCESS", transferBody("", NO_FUNDS)));
        DocumentBuilder dom = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
        Random random = new Random(20_270_104);
        Map<String, Integer> seen = new HashMap<>();
        for (int i = 0; i < 6000; i++) {
            String xml = seeds.get(i % seeds.size());
            for (int mutations = 1 + random.nextInt(2); mutations > 0; mutations--) {
                xml = mutate(xml, random);
            }
            String verdict = verdict(xml, Dialect.HTTP);
            String kind = verdict.equals(DOUBT) ? DOUBT : verdict.startsWith("FIN_") ? "rejected" : "posted";
            seen.merge(kind, 1, Integer::sum);
            if (kind.equals(DOUBT)) {
                continue;
            }
            Document document = dom.parse(new InputSource(new StringReader(xml)));
            assertThat(texts(document, "RequestMessageKey", "RequestUUID"))
                    .as(xml)
                    .containsExactly(OURS);
            if (kind.equals("posted")) {
                assertThat(texts(document, "HostTransaction", "Status")).as(xml).containsExactly("SUCCESS");
                assertThat(texts(document, "TrnIdentifier", "TrnId")).as(xml).anyMatch(verdict::endsWith);
                assertThat(texts(document, "", "ErrorCode")).as(xml).isEmpty();
                assertThat(texts(document, "", "ErrorDetail")).as(xml).isEmpty();
            } else {
                assertThat(texts(document, "", "TrnId")).as(xml).isEmpty();
                assertThat(texts(document, "", "ErrorCode"))
                        .as(xml)
                        .isNotEmpty()
                        .isSubsetOf("GF3", "GF4", "E0015");
            }
        }
        assertThat(seen)
                .hasSize(3)
                .allSatisfy((kind, count) -> assertThat(count).isGreaterThan(100));
    }

    private static String mutate(String xml, Random random) {
        List<String> pieces = List.of(
                IDENTIFIER,
                "<TrnId>X9</TrnId>",
                errorBody("9999"),
                errorBody("GF4"),
                "<ErrorCode>SYS</ErrorCode>",
                "<Status>FAILURE</Status>",
                "<Status>SUCCESS</Status>",
                "<RequestUUID>U2</RequestUUID>",
                "<!-- SUCCESS -->",
                "null");
        int at = random.nextInt(xml.length());
        int tag = Math.max(0, xml.lastIndexOf('<', at));
        int nextTag = Math.max(tag, xml.indexOf('<', tag + 1));
        String name = xml.substring(tag).replaceFirst("(?s)^</?(\\w*).*", "$1").replaceAll("\\W", "");
        return switch (random.nextInt(6)) {
            case 0 -> xml.substring(0, at) + (char) (' ' + random.nextInt(95)) + xml.substring(at + 1);
            case 1 -> xml.substring(0, at + 1);
            case 2 -> xml.replaceFirst("<" + name + ">.*?</" + name + ">", random.nextBoolean() ? "" : "$0$0");
            case 3 -> xml.substring(0, xml.indexOf('>', tag) + 1) + "null" + xml.substring(nextTag);
            default -> xml.substring(0, tag) + pieces.get(random.nextInt(pieces.size())) + xml.substring(tag);
        };
    }

    private static List<String> texts(Document document, String parent, String name) {
        NodeList nodes = document.getElementsByTagName(name);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < nodes.getLength(); i++) {
            Node node = nodes.item(i);
            String text = node.getTextContent().strip();
            if (node.getParentNode().getNodeName().endsWith(parent) && !text.isEmpty() && !text.equals("null")) {
                texts.add(text);
            }
        }
        return texts;
    }

    private static String soap(String results) {
        return "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body><executeServiceResponse>"
                + results + "</executeServiceResponse></s:Body></s:Envelope>";
    }

    private static String verdict(String xml, Dialect dialect) {
        try {
            Reply reply = Reply.read(xml.getBytes(UTF_8), new Request(OURS, "", dialect), PARSER, ERRORS);
            if (reply.postingReference() != null) {
                return reply.postingReference();
            }
            return reply.rejection() == null ? DOUBT : reply.rejection().name();
        } catch (IOException e) {
            return DOUBT;
        }
    }
}
