package io.h2h.security;

import io.h2h.host.config.Bank;
import io.h2h.host.config.KeyRegister;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The register of one partner and the bank, in memory. */
final class MemoryRegister implements KeyRegister {
    final List<Retired<String>> partnerRetired = new ArrayList<>();
    final List<Retired<Bank.SecretKey>> bankRetired = new ArrayList<>();
    final Map<String, String> announced = new LinkedHashMap<>();
    List<String> partnerKeys = List.of();
    List<Bank.SecretKey> bankKeys = List.of();
    Instant firstReceipt;

    @Override
    public List<Retired<String>> retiredOf(String partnerId) {
        return partnerRetired;
    }

    @Override
    public List<Retired<Bank.SecretKey>> retiredOfBank() {
        return bankRetired;
    }

    @Override
    public Optional<Instant> firstReceipt(String fileId) {
        return Optional.ofNullable(firstReceipt);
    }

    @Override
    public List<String> changePartnerKeys(String id, UnaryOperator<List<String>> change, String actor, boolean dryRun) {
        partnerKeys = changed(partnerKeys, change, partnerRetired);
        return List.of();
    }

    @Override
    public List<String> changeBankKeys(UnaryOperator<List<Bank.SecretKey>> change, String actor, boolean dryRun) {
        bankKeys = changed(bankKeys, change, bankRetired);
        return List.of();
    }

    @Override
    public boolean announce(String mark, String sentence) {
        return announced.putIfAbsent(mark, sentence) == null;
    }

    private static <K> List<K> changed(List<K> before, UnaryOperator<List<K>> change, List<Retired<K>> retired) {
        List<K> after = change.apply(before);
        before.stream()
                .filter(key -> !after.contains(key))
                .forEach(key -> retired.add(new Retired<>(key, Instant.now())));
        return after;
    }
}
