package io.h2h.host.event;

/**
 * One event, ready to send.
 *
 * @param id the same each time that it is sent
 * @param key events with the same key must stay in order
 * @param json in UTF-8
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy for each event would cost.
public record Event(String id, String code, String key, byte[] json) {}
