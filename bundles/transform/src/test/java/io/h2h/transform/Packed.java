package io.h2h.transform;

import static io.h2h.transform.Reading.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Archives and workbooks for tests. */
final class Packed {
    static final String SHEET = "xl/worksheets/sheet1.xml";
    static final String HEADINGS = "<row>"
            + text("reference") + text("debit_account") + text("credit_account") + text("beneficiary_name")
            + text("amount") + text("currency") + text("value_date") + "</row>";
    static final String ROW = "<row>" + text("R1") + text("111") + text("222")
            + "<c t='s'><v>0</v></c><c><v>10.5</v></c>" + text("EUR") + "<c s='1'><v>46391</v></c></row>";

    private Packed() {}

    static String text(String text) {
        return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
    }

    static String sheet(String rows) {
        return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
    }

    /** Style 1 is a date, 2 pads with zeros, 3 is money. The second sheet is hidden. */
    static Map<String, String> workbook(String rows) {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("[Content_Types].xml", "<Types/>");
        parts.put("xl/workbook.xml", """
                <workbook xmlns:r="urn:r"><workbookPr/><sheets>
                <sheet name="Pay" r:id="a"/><sheet name="Old" state="hidden" r:id="b"/></sheets></workbook>""");
        parts.put("xl/_rels/workbook.xml.rels", """
                <Relationships>
                <Relationship Id="a" Type="x/worksheet" Target="worksheets/sheet1.xml"/>
                <Relationship Id="b" Type="x/worksheet" Target="/xl/worksheets/sheet2.xml"/>
                <Relationship Id="c" Type="x/styles" Target="styles.xml"/>
                <Relationship Id="d" Type="x/sharedStrings" Target="sharedStrings.xml"/></Relationships>""");
        parts.put(SHEET, sheet(rows));
        parts.put("xl/worksheets/sheet2.xml", sheet(HEADINGS + ROW.replace("R1", "OLD")));
        parts.put("xl/styles.xml", """
                <styleSheet><numFmts><numFmt numFmtId="164" formatCode="000000"/>
                <numFmt numFmtId="165" formatCode='#,##0.00 "USD";[Red]0.00'/></numFmts>
                <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
                <cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>""");
        parts.put(
                "xl/sharedStrings.xml",
                "<sst><si><r><t>Ada </t></r><r><t>L_x00F6_we</t></r><rPh><t>x</t></rPh></si></sst>");
        return parts;
    }

    static byte[] zip(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                ZipEntry dated = new ZipEntry(entry.getKey());
                dated.setTimeLocal(LocalDateTime.of(2027, 1, 4, 0, 0));
                zip.putNextEntry(dated);
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(content);
        }
        return bytes.toByteArray();
    }
}
