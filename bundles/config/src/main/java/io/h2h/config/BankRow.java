package io.h2h.config;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.host.config.Bank;
import io.h2h.store.Transaction;
import java.time.ZoneId;
import java.util.Optional;

/** The table {@code bank}. */
final class BankRow {
    private BankRow() {}

    static Optional<Bank> read(Transaction tx) {
        return tx.first(
                "SELECT name, time_zone, bics, clearing_codes, iban_ranges, account_ids, settlement_accounts, pgp_keys FROM bank",
                row -> new Bank(
                        row.getString("name"),
                        ZoneId.of(row.getString("time_zone")),
                        Transaction.texts(row, "bics"),
                        Transaction.texts(row, "clearing_codes"),
                        Columns.items(
                                Columns.tree(row, "iban_ranges"),
                                range -> new Bank.IbanRange(
                                        range.path("country").asText(),
                                        range.path("bankCode").asText())),
                        Columns.fields(Columns.tree(row, "account_ids"), JsonNode::asText),
                        Columns.fields(Columns.tree(row, "settlement_accounts"), JsonNode::asText),
                        Columns.items(
                                Columns.tree(row, "pgp_keys"),
                                key -> new Bank.SecretKey(
                                        key.path("key").asText(),
                                        key.path("passphrase").textValue()))));
    }

    static void write(Transaction tx, Bank bank) {
        tx.update("DELETE FROM bank");
        tx.update(
                """
                INSERT INTO bank
                    (name, time_zone, bics, clearing_codes, iban_ranges, account_ids, settlement_accounts, pgp_keys)
                VALUES (?, ?, ?, ?, ?::json, ?::json, ?::json, ?::json)""",
                bank.name(),
                bank.timeZone().getId(),
                Columns.array(bank.bics()),
                Columns.array(bank.clearingCodes()),
                Columns.json(Outline.ibanRanges(bank)),
                Columns.json(bank.accountIds()),
                Columns.json(bank.settlementAccounts()),
                Columns.json(Outline.secretKeys(bank)));
    }
}
