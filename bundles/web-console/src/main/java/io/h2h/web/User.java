package io.h2h.web;

import io.h2h.host.operator.Role;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Someone whom the realm knows. The templates ask what to offer; {@link Routes} decides what is allowed. */
record User(String name, List<String> roles) {

    boolean may(Role.Right right) {
        return Role.rightsOf(roles).contains(right);
    }

    boolean mayOperate() {
        return may(Role.Right.OPERATE);
    }

    boolean mayApprove() {
        return may(Role.Right.APPROVE);
    }

    boolean mayDecline() {
        return may(Role.Right.DECLINE);
    }

    String roleNames() {
        return Arrays.stream(Role.values())
                .map(Role::realmName)
                .filter(roles::contains)
                .collect(Collectors.joining(", "));
    }
}
