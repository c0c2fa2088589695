package io.h2h.sandbox.bench;

import io.h2h.sandbox.Configuration;
import java.util.Locale;

/** A transform that picks each field out of a record with the default names, so that its engine can be timed. */
public enum SpecEngine {
    JOLT("""
            [{"operation": "shift", "spec": {
              "reference": "reference", "debit_account": "debitAccount", "credit_account": "creditAccount",
              "beneficiary_name": "beneficiaryName", "amount": "amount", "currency": "currency",
              "value_date": "valueDate", "narrative": "narrative"}}]"""),
    JSONATA("""
            {"reference": reference, "debitAccount": debit_account, "creditAccount": credit_account,
             "beneficiaryName": beneficiary_name, "amount": $number(amount), "currency": currency,
             "valueDate": value_date, "narrative": narrative}"""),
    XSLT("""
            <payment xsl:version="3.0" xsl:expand-text="yes" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <reference>{*/reference}</reference><debitAccount>{*/debit_account}</debitAccount>
              <creditAccount>{*/credit_account}</creditAccount><beneficiaryName>{*/beneficiary_name}</beneficiaryName>
              <amount>{*/amount}</amount><currency>{*/currency}</currency>
              <valueDate>{*/value_date}</valueDate><narrative>{*/narrative}</narrative>
            </payment>""");

    private final String spec;

    SpecEngine(String spec) {
        this.spec = spec;
    }

    void readThrough(Configuration configuration, String format) {
        configuration
                .document()
                .putArray("transforms")
                .addObject()
                .put("name", "bench")
                .put("engine", name().toLowerCase(Locale.ROOT))
                .put("spec", spec);
        configuration.inboundSettings().put("spec", "bench").put("format", format);
    }
}
