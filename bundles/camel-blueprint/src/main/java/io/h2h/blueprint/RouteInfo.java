package io.h2h.blueprint;

/**
 * A route as an operator sees it.
 *
 * @param owner a Blueprint bundle and its version, {@code host}, or {@code service} for a {@code RoutesBuilder}'s route
 * @param state {@code started}, {@code stopped}, {@code waiting}, {@code standby} or {@code failed}
 */
public record RouteInfo(String id, String owner, String from, String state, String detail) {}
