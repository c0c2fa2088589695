package io.h2h.sandbox.payments;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A workbook of one sheet. Its text is in the table of shared strings, where spreadsheet programs put it. */
final class XlsxWriter {
    private static final int MAX_ROWS = 1_048_576;
    private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
    private static final String MAIN = SCHEMAS + "spreadsheetml/2006/main";
    private static final String RELATION = SCHEMAS + "officeDocument/2006/relationships";
    private static final String CONTENT_TYPES =
            """
            <Types xmlns="%1$spackage/2006/content-types">\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Override PartName="/xl/workbook.xml" ContentType="%2$s.sheet.main+xml"/>\
            <Override PartName="/xl/worksheets/sheet1.xml" ContentType="%2$s.worksheet+xml"/>\
            <Override PartName="/xl/sharedStrings.xml" ContentType="%2$s.sharedStrings+xml"/></Types>""".formatted(SCHEMAS, "application/vnd.openxmlformats-officedocument.spreadsheetml");

    private final ZipOutputStream zip;
    private final Writer out;
    private long strings;

    XlsxWriter(OutputStream bytes) {
        zip = new ZipOutputStream(bytes);
        out = new BufferedWriter(new OutputStreamWriter(zip, UTF_8));
    }

    void write(Table table) throws IOException {
        startPart("[Content_Types].xml", CONTENT_TYPES);
        startPart("_rels/.rels", relationships(relationship("officeDocument", "xl/workbook.xml")));
        startPart(
                "xl/workbook.xml",
                "<workbook xmlns=\"" + MAIN + "\" xmlns:r=\"" + RELATION + "\"><sheets>"
                        + "<sheet name=\"Payments\" sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>");
        startPart(
                "xl/_rels/workbook.xml.rels",
                relationships(relationship("worksheet", "worksheets/sheet1.xml")
                        + relationship("sharedStrings", "sharedStrings.xml")));
        writeSheet(table);
        writeStrings(table);
        out.flush();
        zip.finish();
    }

    private void writeSheet(Table table) throws IOException {
        startPart("xl/worksheets/sheet1.xml", "<worksheet xmlns=\"" + MAIN + "\"><sheetData>");
        int number = 1;
        writeRow(number, table.headings());
        for (List<String> row : table) {
            if (++number > MAX_ROWS) {
                throw new IllegalArgumentException("A sheet has at most " + MAX_ROWS + " rows");
            }
            writeRow(number, row);
        }
        out.write("</sheetData></worksheet>");
    }

    private void writeRow(int number, List<String> cells) throws IOException {
        out.write("<row r=\"" + number + "\">");
        for (int column = 0; column < cells.size(); column++) {
            out.write("<c r=\"" + (char) ('A' + column) + number + "\"");
            boolean isNumber = number > 1 && column == Table.AMOUNT;
            out.write(isNumber ? "><v>" + cells.get(column) : " t=\"s\"><v>" + strings++);
            out.write("</v></c>");
        }
        out.write("</row>");
    }

    /** In the order of the cells. Repeats are not merged, which would take memory. */
    private void writeStrings(Table table) throws IOException {
        startPart("xl/sharedStrings.xml", "<sst xmlns=\"" + MAIN + "\">");
        for (String heading : table.headings()) {
            writeString(heading);
        }
        for (List<String> row : table) {
            for (int column = 0; column < row.size(); column++) {
                if (column != Table.AMOUNT) {
                    writeString(row.get(column));
                }
            }
        }
        out.write("</sst>");
    }

    private void writeString(String text) throws IOException {
        out.write("<si><t>" + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</t></si>");
    }

    private void startPart(String name, String start) throws IOException {
        out.flush();
        zip.putNextEntry(new ZipEntry(name));
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + start);
    }

    private static String relationships(String all) {
        return "<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">" + all + "</Relationships>";
    }

    private static String relationship(String type, String target) {
        return "<Relationship Id=\"" + type + "\" Type=\"" + RELATION + "/" + type + "\" Target=\"" + target + "\"/>";
    }
}
