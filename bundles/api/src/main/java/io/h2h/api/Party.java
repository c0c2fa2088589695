package io.h2h.api;

import static java.util.Objects.requireNonNull;

/**
 * One side of a payment. What the file does not give is the empty string.
 *
 * @param account an IBAN or a local number; held without spaces and in upper case
 * @param bank a BIC or a clearing code, held the same way
 * @param address the postal address on one line
 */
public record Party(String name, String account, String bank, String address) {
    public Party {
        requireNonNull(name, "name");
        requireNonNull(address, "address");
        account = Accounts.normalise(account);
        bank = Accounts.normalise(bank);
    }

    public Party withAccount(String newAccount) {
        return new Party(name, newAccount, bank, address);
    }

    public Party withBank(String newBank) {
        return new Party(name, account, newBank, address);
    }

    public Party withName(String newName) {
        return new Party(newName, account, bank, address);
    }

    /** Safe to log. */
    @Override
    public String toString() {
        return "Party[" + Accounts.mask(account) + "]";
    }
}
