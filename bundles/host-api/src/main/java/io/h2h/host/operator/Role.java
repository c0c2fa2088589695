package io.h2h.host.operator;

import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The roles of the JAAS realm {@code karaf} that mean something here. Services check none: commands and pages do. */
public enum Role {
    VIEWER,
    OPERATOR,
    APPROVER,
    ADMIN;

    /** What a role allows. */
    public enum Right {
        /** Files, payments, the review queue, partners, keys, drafts and history. */
        VIEW,
        /** Propose, draft, ask for a roll-back, retry, redeliver, inquire, pause and resume. */
        OPERATE,
        /** Approve a proposal or publish a draft, if it is someone else's. */
        APPROVE,
        /** Close a proposal or a draft with no effect. */
        DECLINE,
        /** Everything else. */
        ADMINISTER
    }

    public Set<Right> rights() {
        return switch (this) {
            case VIEWER -> EnumSet.of(Right.VIEW);
            case OPERATOR -> EnumSet.of(Right.VIEW, Right.OPERATE, Right.DECLINE);
            case APPROVER -> EnumSet.of(Right.VIEW, Right.APPROVE, Right.DECLINE);
            case ADMIN -> EnumSet.allOf(Right.class);
        };
    }

    /** As the realm spells it. */
    public String realmName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** All that the names of a user's role principals allow; other names count for nothing. */
    public static Set<Right> rightsOf(Collection<String> realmNames) {
        Set<Right> all = EnumSet.noneOf(Right.class);
        for (Role role : values()) {
            if (realmNames.contains(role.realmName())) {
                all.addAll(role.rights());
            }
        }
        return all;
    }
}
